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
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.scope.cuts import Cut, cuts_of, line_past, lines_of
from mindlint.scope.files import role_of
from mindlint.scope.readers import readers_of
from mindlint.scope.roles import Role
from mindlint.scope.weight import why_unloaded
from mindlint.text.source import utf8
from mindlint.text.words import nfc

_BUDGET = {"mindlint.toml": '[[budget]]\nfiles = ["WAL.md"]\nlines = 2\n'}
_ADVICE = "shorten it, or move detail into files that it points at"


@rule(level="warning", bad={**_BUDGET, "WAL.md": "one\ntwo\nthree\n"}, good={**_BUDGET, "WAL.md": "one\ntwo\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    cuts = list(_budget_cuts(db, file))
    if file.markdown and role_of(db, file.path) in (Role.INSTRUCTION, Role.MEMORY) and not why_unloaded(db, file.path):
        cuts += [cut for match in readers_of(db, file.path) for cut in cuts_of(db, file, match) if not cut.is_knock_on]
    if cuts:
        first = min(cuts)
        yield Finding(file.source.line_span(first.line), first.message, _ADVICE, key="")


def _budget_cuts(db: Snapshot, file: File) -> Iterator[Cut]:
    for table in db.settings.budgets:
        if db.settings.globs(table.files).match(file.path):
            if (lines := _limit(db, table.lines)) is not None and 0 <= int(lines) < file.source.line_count:
                yield Cut(int(lines) + 1, f"this is past the budget of {lines:g} lines")
            sizes = (len(utf8(line)) for line in lines_of(nfc(file.text)))
            if (kb := _limit(db, table.kb)) is not None and (line := line_past(sizes, kb * 1024)):
                yield Cut(line, f"this is past the budget of {kb:g} KB")


def _limit(db: Snapshot, given: float | str | None) -> float | None:
    try:
        return as_number(value_at(db, given).value) if isinstance(given, str) else given
    except NoValueError:
        return None  # `const/source` says why
