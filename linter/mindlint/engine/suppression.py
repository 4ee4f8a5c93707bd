"""Applying a file's suppression comments, and noticing those that do nothing."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import DOUBT
from mindlint.engine.selection import Selection
from mindlint.markdown.suppressions import Suppression, suppressions
from mindlint.rules.base import Finding, Rule
from mindlint.rules.checks import LAST_PAUSE_CHECK, check_number
from mindlint.scope.session_layout import holds_blocks, session_of


def can_be_suppressed(db: Snapshot, path: str, rule: Rule) -> bool:
    """In a session folder the cheapest way to green must be the right one."""
    number = check_number(rule.name)
    return not (number and number <= LAST_PAUSE_CHECK and session_of(db, path))


class Suppressor:
    def __init__(self, db: Snapshot, file: File) -> None:
        self._db, self._file = db, file
        # A session's other files are verbatim records: a comment in one is only quoted.
        is_record = session_of(db, file.path) and not holds_blocks(db, file.path)
        self._all = [] if is_record else suppressions(file)
        self._used: set[Suppression] = set()
        self._ranges = [found for found in self._all if found.first_line != found.last_line]
        self._by_line: dict[int, list[Suppression]] = {}
        for found in self._all:
            if found.first_line == found.last_line:
                self._by_line.setdefault(found.first_line, []).append(found)

    def suppresses(self, rule: Rule, finding: Finding) -> bool:
        if not self._all or not can_be_suppressed(self._db, self._file.path, rule):
            return False
        line = self._file.source.line_of(finding.span.start)
        around = (found for found in self._ranges if found.first_line <= line <= found.last_line)
        covering = [found for found in (*self._by_line.get(line, ()), *around) if found.covers(rule.name, line)]
        self._used.update(covering)
        return bool(covering)

    def unused(self, selection: Selection, cut_short: set[str]) -> Iterator[Finding]:
        """The comments that suppress nothing, though every rule that they name has run in full."""
        for found in self._all:
            if found in self._used:
                continue
            names = [name for name in selection.all_names if found.covers(name)]
            if found.selector == DOUBT and not self._db.wants_all_doubts():
                continue
            if not names:
                yield Finding(found.span, f"this suppresses nothing: {selection.unknown(found.selector)}")
            elif all(
                selection.runs_on(self._db, name, self._file.path) and name not in cut_short for name in names
            ) and not found.selector.startswith("lint"):
                rules = map(selection.rule, names)
                if any(can_be_suppressed(self._db, self._file.path, rule) for rule in rules):
                    yield Finding(
                        found.span, f"there is no {found.selector or 'finding'} to suppress here", "take it out"
                    )
                else:
                    yield Finding(found.span, f"no comment suppresses {found.selector} in a session", "mend the text")
