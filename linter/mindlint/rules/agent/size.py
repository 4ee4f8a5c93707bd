"""Text past the point where a harness stops reading, or past a `[[budget]]`.

It is reported at the first line lost. Claude Code loads 200 lines or 25 KB of `MEMORY.md`. Codex loads 32 KiB
of all the `AGENTS.md` files from the root down together, and loses the end of the deepest.
"""

import re
from collections.abc import Iterator

from mindlint.constants.literals import as_number
from mindlint.constants.values import NoValueError, value_at
from mindlint.db.file import File
from mindlint.db.paths import upward
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses import front_matter as harnesses
from mindlint.rules.base import Finding, rule
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role, harness_kind
from mindlint.text.source import utf8
from mindlint.text.words import nfc

_BUDGET = {"mindlint.toml": '[[budget]]\nfiles = ["WAL.md"]\nlines = 2\n'}
_AGENTS_NAMES = ("AGENTS.override.md", "AGENTS.md")


@rule(level="warning", bad={**_BUDGET, "WAL.md": "one\ntwo\nthree\n"}, good={**_BUDGET, "WAL.md": "one\ntwo\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    cuts = list(_budget_cuts(db, file))
    if file.markdown and role_of(db, file.path) in (Role.INSTRUCTION, Role.MEMORY):
        cuts += _harness_cuts(db, file)
    lost = [(line, message) for line, message in cuts if line and line <= file.source.line_count]
    if lost:
        line, message = min(lost)
        yield Finding(
            file.source.line_span(line),
            message,
            "shorten the file, or move detail into files that it points at",
            key="",
        )


def _line_past(sizes: Iterator[int] | list[int], limit: float) -> int | None:
    """The first line at which these sizes add up to more than the limit."""
    total = 0
    for number, size in enumerate(sizes, 1):
        if (total := total + size) > limit:
            return number
    return None


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _harness_cuts(db: Snapshot, file: File) -> Iterator[tuple[int | None, str]]:
    if file.name == "MEMORY.md":
        sizes = _loaded_sizes(file)
        most_lines, most_bytes = harnesses.MEMORY_INDEX_LINES, harnesses.MEMORY_INDEX_BYTES
        yield (
            _line_past([min(size, 1) for size in sizes], most_lines),
            f"Claude Code stops reading here, after {most_lines} lines",
        )
        yield _line_past(sizes, most_bytes), f"Claude Code stops reading here, after {most_bytes // 1024} KB"
    elif file.name in _AGENTS_NAMES:
        yield from _chain_cut(db, file)
    elif file.name == "CLAUDE.md" and len(file.source.data) > harnesses.CLAUDE_MD_BYTES:
        yield 1, f"Claude Code skips the whole file, as it is over {harnesses.CLAUDE_MD_BYTES // 2**20} MiB"
    elif limit := harnesses.BODY_CHARACTERS.get(harness_kind(file.path, db.tree.exists) or ""):
        skipped = file.text.count("\n", 0, file.document.body_start)
        sizes = [0] * skipped + [len(line) for line in _lines(nfc(file.text[file.document.body_start :]))]
        yield _line_past(sizes, limit), f"this is past the {limit:,} characters that the harness takes"


def _loaded_sizes(file: File) -> list[int]:
    """Each line's bytes; none for front matter and for lines that are all comment, which are taken out first."""
    visible = file.document.visible if "<!--" in file.text else file.text
    skipped = file.text.count("\n", 0, file.document.body_start)
    lines = enumerate(zip(_lines(file.text), _lines(visible), strict=True))
    return [
        0 if n < skipped or (line.strip() and not seen.strip()) else len(utf8(nfc(line))) for n, (line, seen) in lines
    ]


def _chain_cut(db: Snapshot, file: File) -> Iterator[tuple[int | None, str]]:
    """Codex counts the bytes as saved. Only the file in which the cut falls is reported, not each one below it."""
    chain = []
    for folder in reversed(upward(file.folder)):
        found = (db.readable(f"{folder}/{name}".lstrip("/")) for name in _AGENTS_NAMES)
        chain += [other for other in found if other][:1]
    above = sum(len(other.source.data) for other in chain[:-1])
    room = harnesses.AGENTS_CHAIN_BYTES - above
    if chain and chain[-1] is file and 0 <= room < len(file.source.data):
        sizes = [len(utf8(line)) + file.source.crlf for line in _lines(file.text)]
        shared = f", {above:,} bytes of them spent on the AGENTS.md files above" if above else ""
        yield (
            _line_past(sizes, room),
            f"Codex stops reading here, after {harnesses.AGENTS_CHAIN_BYTES // 1024} KiB{shared}",
        )


def _budget_cuts(db: Snapshot, file: File) -> Iterator[tuple[int | None, str]]:
    for table in db.settings.budgets:
        if db.settings.globs(table.files).match(file.path):
            if (lines := _limit(db, table.lines)) is not None:
                yield int(lines) + 1, f"this is past the budget of {lines:g} lines"
            if (kb := _limit(db, table.kb)) is not None:
                sizes = [len(utf8(line)) for line in _lines(nfc(file.text))]
                yield _line_past(sizes, kb * 1024), f"this is past the budget of {kb:g} KB"


def _limit(db: Snapshot, given: float | str | None) -> float | None:
    try:
        return as_number(value_at(db, given).value) if isinstance(given, str) else given
    except NoValueError:
        return None  # `const/source` says why
