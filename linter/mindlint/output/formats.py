"""Choosing a report format by name."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from mindlint.engine.diagnostic import Diagnostic, Location, Report
from mindlint.output.summary import skipped_lines

if TYPE_CHECKING:
    from mindlint.db.snapshot import Snapshot

_FOR_A_CODE_HOST = ("sarif", "github", "gitlab")


def print_report(report: Report, name: str, db: "Snapshot | None" = None) -> None:
    """`db` is for a report that does not know where its root is in the repository."""
    if name in _FOR_A_CODE_HOST:
        if db:
            from mindlint.db.redaction import redacted

            report = report._replace(prefix=redacted(db.git.prefix()))
        report = report._replace(diagnostics=[_from_the_top(found, report.prefix) for found in report.diagnostics])
    print(import_module(f"{__package__}.{name}").render(report))
    if name == "gitlab":  # its format has no place for this
        sys.stderr.writelines(f"{line}\n" for line in skipped_lines(report))


def _from_the_top(found: Diagnostic, prefix: str) -> Diagnostic:
    """A code host wants paths from the top of the repository, which may be above the root."""

    def moved(place: Location) -> Location:
        return place._replace(path=prefix + place.path)

    return found._replace(
        path=prefix + found.path,
        related=tuple(map(moved, found.related)),
        broken_at=found.broken_at and moved(found.broken_at),
    )
