"""Text past the point where a harness stops reading, or past a `[[budget]]`.

It is reported at the first line lost, and only where that harness reads the file. Claude Code loads 200 lines
or 25 KB of its own `MEMORY.md`, and lists 1,536 characters of a skill's description. Codex loads 32 KiB of all
the `AGENTS.md` files from the root down together, and loses the end of the deepest. A limit that the project's
settings change is followed. docs/harnesses.md has them all.
"""

from collections.abc import Iterator

from mindlint.constants.literals import as_number
from mindlint.constants.values import NoValueError, value_at
from mindlint.db.file import File
from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.rules.agent._folder_notes import once_for_all
from mindlint.rules.base import Finding, rule
from mindlint.scope.cuts import Cut, cuts_of, line_past
from mindlint.scope.files import is_checked, role_of
from mindlint.scope.readers import loaders_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import session_of
from mindlint.scope.weight import why_unloaded
from mindlint.text.source import lines_with_ends, utf8
from mindlint.text.words import nfc

_BUDGET = {"mindlint.toml": '[[budget]]\nfiles = ["WAL.md"]\nlines = 2\n'}
_ADVICE = "shorten it, or move detail into files that it points at"


@rule(level="warning", bad={**_BUDGET, "WAL.md": "one\ntwo\nthree\n"}, good={**_BUDGET, "WAL.md": "one\ntwo\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    cuts = [*_budget_cuts(db, file), *_harness_cuts(db, file.path)]
    if cuts:
        first = min(cuts)
        finding = Finding(file.source.line_span(first.line), first.message, _ADVICE, key="")
        alike = _cut_alike(db, file.name).get(first.message, []) if first.spent_above else []
        yield from once_for_all(db, file.path, alike, finding)


def _harness_cuts(db: Snapshot, path: str) -> list[Cut]:
    is_loaded = role_of(db, path) in (Role.INSTRUCTION, Role.MEMORY) and not session_of(db, path)
    if not db.file(path).markdown or not is_loaded or why_unloaded(db, path):
        return []
    return [Cut(*row) for row in _cut_rows(db, path)]


@kept
def _cut_rows(db: Snapshot, path: str) -> list[tuple[int, str, int, bool]]:
    """Kept, so that an edit of the root's `AGENTS.md` does not have every file below it checked again."""
    cuts = (cut for match in loaders_of(db, path) for cut in cuts_of(db, db.file(path), match))
    return [(*cut,) for cut in cuts if not cut.is_knock_on]


@query
def _cut_alike(db: Snapshot, name: str) -> dict[str, list[str]]:
    """The files of this name by their cut. Those below one long file have one cause, and so one finding."""
    by_message: dict[str, list[str]] = {}
    for file in filter(None, map(db.readable, db.tree.ending_with(name))):
        if is_checked(db, file.path) and (cut := min(_harness_cuts(db, file.path), default=None)):
            by_message.setdefault(cut.message, []).append(file.path)
    return {message: sorted(set(paths)) for message, paths in by_message.items()}


def _budget_cuts(db: Snapshot, file: File) -> Iterator[Cut]:
    for table in db.settings.budgets:
        if db.settings.globs(table.files).match(file.path):
            if (lines := _limit(db, table.lines)) is not None and 0 <= lines < file.source.line_count:
                yield Cut(int(lines) + 1, f"this is past the budget of {lines:g} lines")
            sizes = (len(utf8(line)) for line in lines_with_ends(nfc(file.text)))
            if (kb := _limit(db, table.kb)) is not None and (line := line_past(sizes, kb * 1024)):
                yield Cut(line, f"this is past the budget of {kb:g} KB")


def _limit(db: Snapshot, given: float | str | None) -> float | None:
    try:
        return as_number(value_at(db, given).value) if isinstance(given, str) else given
    except NoValueError:
        return None  # `const/source` says why
