"""Checking many files: what a run covers, and its report."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from mindlint.db.snapshot import Project
from mindlint.engine.diagnostic import Diagnostic, Report, in_order
from mindlint.engine.linting import lint_file
from mindlint.engine.redaction import shown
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

    def open(self) -> tuple[Project, Selection]:
        project = Project.open(self.root, self.config, cached=self.cached).naming(self.named)
        return project, Selection(project, self.select, self.ignore)


def lint_files(project: Project, selection: Selection, paths: Iterable[str]) -> Iterator[list[Diagnostic]]:
    for path in paths:
        yield lint_file(project, selection, path).diagnostics
        project.file(path).drop_syntax()


def report_of(project: Project, selection: Selection, diagnostics: list[Diagnostic], files: int) -> Report:
    wanted = [
        name
        for name in selection.names
        if name.startswith(("ref/", "session/") if session_numbers(project) else "ref/")
    ]
    reason = wanted and files and (project.history.unavailable or project.history.failure)
    lacking = [name for name in wanted if selection.rule(name).needs_history] if reason else []
    return Report(in_order(diagnostics), files, {shown(reason): lacking} if reason and lacking else {})
