"""What one run of `check` is asked to do. A run with nothing changed starts here, so the imports stay light."""

from typing import NamedTuple

from mindlint.db.store import Store
from mindlint.engine.diagnostic import Report
from mindlint.engine.replay import replayed


class Target(NamedTuple):
    written: str  # as the user gave it
    path: str  # from the root


class Job(NamedTuple):
    """With the disk and git, this fixes the report."""

    root: str
    config: str | None = None
    cached: bool = True
    targets: tuple[Target, ...] = ()  # none for the whole project
    everything: bool = False  # all markdown, not only agent files
    exclude: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    doubts: bool = False  # on all lines
    since: str | None = None
    baseline: bool = True


def report_for(job: Job) -> Report:
    """The findings that the job reports: from the last run if nothing has changed, or else from a new one."""
    store = Store(job.root) if job.cached else None
    if store and (report := replayed(store, job)):
        return report
    from mindlint.engine.run import Run

    with Run(job, store) as run:
        return run.finish()
