"""Choosing a report format by name."""

import sys
from contextlib import suppress
from importlib import import_module

from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Report
from mindlint.output.summary import skipped_lines
from mindlint.system.git import GitError

_FOR_A_CODE_HOST = ("sarif", "github", "gitlab")


def print_report(report: Report, name: str, db: Snapshot) -> None:
    if name in _FOR_A_CODE_HOST:
        with suppress(GitError):
            report = _from_the_top(report, redacted(db.git.repository().prefix))
    print(import_module(f"{__package__}.{name}").render(report))
    if name == "gitlab":  # its format has no place for this
        sys.stderr.writelines(f"{line}\n" for line in skipped_lines(report))


def _from_the_top(report: Report, prefix: str) -> Report:
    """A code host wants paths from the top of the repository, which may be above the root."""
    moved = [
        found._replace(path=prefix + found.path, related=tuple(r._replace(path=prefix + r.path) for r in found.related))
        for found in report.diagnostics
    ]
    return report._replace(diagnostics=moved)
