"""What a tool call does to which files, in the same terms for every harness."""

import os
from typing import Any, NamedTuple

from mindlint.errors import UsageError
from mindlint.harnesses.hook_events import WritingTool


class Whole(NamedTuple):
    new: str


class Replacement(NamedTuple):
    old: str
    new: str
    every: bool


class Insertion(NamedTuple):
    new: str
    after_line: int | None  # None for the end of the file


class Hunk(NamedTuple):
    """A part of a patch. It is looked for below the hunk before it, and below its anchors."""

    anchors: list[str]
    old: str
    new: str
    at_end: bool


Step = Whole | Replacement | Insertion | Hunk


class Write(NamedTuple):
    path: str  # as the tool names it
    steps: list[Step]
    moved_from: str | None = None

    def under(self, folder: str) -> "Write":
        """The same write with absolute paths."""
        if "\0" in self.path + (self.moved_from or ""):
            raise UsageError("the hook's event has a path with a NUL in it")
        origin = self.moved_from and os.path.join(folder, self.moved_from)
        return Write(os.path.join(folder, self.path), self.steps, origin)


def writes_of(tool: WritingTool, arguments: dict[str, Any]) -> list[Write]:
    """The writes of a tool that takes no patch."""
    edits = arguments[tool.edits] if tool.edits else [arguments]
    if not isinstance(edits, list) or not all(isinstance(edit, dict) for edit in edits):
        raise UsageError(f"the hook's event has no list of edits in `{tool.edits}`")
    writes: dict[str, Write] = {}
    for edit in edits:
        path = _text(arguments | edit, tool.path)
        writes.setdefault(path, Write(path, [])).steps.append(_step(tool, edit))
    return list(writes.values())


def _step(tool: WritingTool, edit: dict[str, Any]) -> Step:
    if tool.content:
        return Whole(_text(edit, tool.content))
    if tool.old:
        new = "" if edit.get(tool.new) is None else _text(edit, tool.new)
        return Replacement(_text(edit, tool.old), new, bool(edit.get(tool.every)))
    line = edit.get(tool.line)
    return Insertion(_text(edit, tool.new), line if isinstance(line, int) else None)


def _text(arguments: dict[str, Any], name: str) -> str:
    value = arguments.get(name)
    if not isinstance(value, str):
        raise UsageError(f"the hook's event has no text in `{name}`")
    return value
