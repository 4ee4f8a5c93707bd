"""Checking many files: what a run covers, and its report."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.db.store import Store
from mindlint.engine.diagnostic import Diagnostic, Report, in_order
from mindlint.engine.linting import Checked
from mindlint.engine.results import fresh_result
from mindlint.engine.selection import Selection


class Job(NamedTuple):
    """All that a new process needs to see the project as this one does."""

    root: str
    config: str | None = None
    cached: bool = False
    named: frozenset[str] = frozenset()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    all_doubts: bool = False

    def open(self, store: Store | None = None) -> tuple[Snapshot, Selection]:
        db = Snapshot.open(self.root, self.config, (store or Store(self.root)) if self.cached else None)
        db = db.naming(self.named)
        return db.with_all_doubts() if self.all_doubts else db, Selection(db, self.select, self.ignore)


def lint_files(db: Snapshot, selection: Selection, paths: Iterable[str]) -> Iterator[list[Diagnostic]]:
    return (fresh_result(db, selection, path).diagnostics for path in paths)


def report_of(db: Snapshot, results: list[Checked]) -> Report:
    lacking = sorted({name for result in results for name in result.lacked_history})
    skipped = {redacted(db.history.unavailable or db.history.failure or ""): lacking} if lacking else {}
    incomplete: dict[str, list[str]] = {}
    for reason, name in sorted({(s.reason, name) for r in results for name, s in r.skips.items() if s.in_summary}):
        incomplete.setdefault(reason, []).append(name)
    diagnostics = in_order([diagnostic for result in results for diagnostic in result.diagnostics])
    return Report(diagnostics, len(results), skipped, incomplete=incomplete)
