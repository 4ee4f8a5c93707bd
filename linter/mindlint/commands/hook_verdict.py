"""Judging an agent's write: it is blocked only for errors that it brings, and that no later write can settle."""

import sys
from collections import Counter
from contextlib import closing
from typing import Any

from mindlint.db.snapshot import Snapshot
from mindlint.engine.baseline import entry_of, subtract
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.errors import UsageError
from mindlint.output.terminal import prepare_streams
from mindlint.rules.checks import BLOCK_A_WRITE
from mindlint.scope.files import is_checked
from mindlint.scope.session_layout import session_of
from mindlint.text.source import Source, with_lf
from mindlint.text.span import Edit, Span

BLOCK = 2
_MOST_SHOWN = 20
# Claude Code's Edit lets straight quotes match curly ones.
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def judge(root: str, path: str, tool: str, tool_input: dict[str, Any]) -> int:
    with closing(Snapshot.open(root)) as before:
        path = before.tree.file_at(path) or path
        written = _written(before, path, tool, tool_input) if is_checked(before, path) else None
        if written is None:
            return 0
        after = before.overlaid({path: written})
        selection = Selection(after, BLOCK_A_WRITE)
        errors = [d for d in lint_file(after, selection, path).diagnostics if d.severity == "error"]
        if failure := next((d for d in errors if d.rule.startswith("lint/")), None):
            raise UsageError(f"{failure.path}: {failure.message}")
        if errors and before.tree.file_at(path):
            errors = subtract(errors, Counter(map(entry_of, lint_file(before, selection, path).diagnostics)))
        if session_of(before, path):
            from mindlint.engine.session_writes import lost_text

            errors += lost_text(before, after, path)
        if not errors or not (session_of(after, path) or after.tree.would_list(path)):
            return 0
    _explain(errors)
    return BLOCK


def _written(db: Snapshot, path: str, tool: str, tool_input: dict[str, Any]) -> Source | None:
    """What the file would hold. None where the tool itself will refuse."""
    if tool == "Write":
        saved, content = db.readable(path), _text(tool_input, "content")
        return saved.source.retyped(content) if saved else Source.of(content)
    edits = tool_input.get("edits") if tool == "MultiEdit" else [tool_input]
    if not isinstance(edits, list):
        raise UsageError("the hook's event has no `tool_input.edits`")
    source = db.file(path).source
    text = source.text
    for edit in edits:
        old, new = with_lf(_text(edit, "old_string")), with_lf(_text(edit, "new_string"))
        if old not in text and (start := text.translate(_STRAIGHT_QUOTES).find(old.translate(_STRAIGHT_QUOTES))) >= 0:
            old = text[start : start + len(old)]
        if (old not in text) if old else text.strip():
            return None
        text = text.replace(old, new, -1 if edit.get("replace_all") else 1) if old else new
    if source.first_bad_byte:
        return Source(text.encode("utf-8", "surrogateescape"))
    return source.edited([Edit(Span(0, len(source.text)), text)])


def _text(fields: Any, key: str) -> str:
    value = fields.get(key) if isinstance(fields, dict) else None
    if not isinstance(value, str):
        raise UsageError(f"the hook's event has no `{key}`")
    return value


def _explain(errors: list[Diagnostic]) -> None:
    from mindlint.output.concise import line_of
    from mindlint.output.terminal import Palette

    prepare_streams()
    lines = [line_of(error, Palette(enabled=False)) for error in errors[:_MOST_SHOWN]]
    lines += [f"... and {len(errors) - _MOST_SHOWN} more"] * (len(errors) > _MOST_SHOWN)
    print("mindlint stopped this write. Mend these, and write again:", *lines, sep="\n", file=sys.stderr)
