"""Checking many files: what a run covers, and its report."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic, Report, in_order
from mindlint.engine.linting import lint_file
from mindlint.engine.redaction import redacted
from mindlint.engine.selection import Selection
from mindlint.scope.session_layout import session_numbers

Progress = Callable[[int], None]


class Job(NamedTuple):
    """All that a new process needs to see the project as this one does."""

    root: str
    config: str | None = None
    cached: bool = False
    named: frozenset[str] = frozenset()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()

    def open(self) -> tuple[Snapshot, Selection]:
        db = Snapshot.open(self.root, self.config, cached=self.cached).naming(self.named)
        return db, Selection(db, self.select, self.ignore)


def lint_files(db: Snapshot, selection: Selection, paths: Iterable[str]) -> Iterator[list[Diagnostic]]:
    for path in paths:
        yield lint_file(db, selection, path).diagnostics
        db.file(path).drop_syntax()


def report_of(db: Snapshot, selection: Selection, diagnostics: list[Diagnostic], files: int) -> Report:
    wanted = [
        name for name in selection.names if name.startswith(("ref/", "session/") if session_numbers(db) else "ref/")
    ]
    reason = wanted and files and (db.history.unavailable or db.history.failure)
    lacking = [name for name in wanted if selection.rule(name).needs_history] if reason else []
    return Report(in_order(diagnostics), files, {redacted(reason): lacking} if reason and lacking else {})
