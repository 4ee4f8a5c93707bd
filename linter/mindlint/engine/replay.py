"""A whole run's report, kept with the state of every file and folder that it saw, and of git.

Checking that state needs none of the rules or parsers, whose imports would take longer than all the rest.
"""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mindlint.db.store import Store, StoreSection, plain
from mindlint.engine.diagnostic import Report, diagnostic_from
from mindlint.engine.job import Job
from mindlint.system.disk import Disk
from mindlint.system.git import Git
from mindlint.text.digest import digest_of_value

if TYPE_CHECKING:
    from mindlint.db.snapshot import Snapshot

SECTION = "replay"
_MOST_JOBS = 4


def _section(store: Store) -> StoreSection:
    return store.section(SECTION, most_entries=_MOST_JOBS)


def replayed(store: Store, job: Job) -> Report | None:
    """The report of the last run of this job, if nothing that it rests on has changed."""
    kept = _section(store).get(digest_of_value(job))
    if not kept:
        return None
    day, disk_stamps, git_stamps, fields = kept
    disk, git = Disk(job.root), Git(job.root)
    try:
        is_same = day == time.localtime()[:3] and all(disk.stamp(path) == old for path, old in disk_stamps.items())
        if not is_same or not git.still_says(git_stamps):
            return None
    finally:
        git.close()
    report = Report(*fields)
    return report._replace(diagnostics=list(map(diagnostic_from, report.diagnostics)))


def record(db: "Snapshot", job: Job, report: Report, holds_secret: Callable[[Any], bool]) -> None:
    """Keeps the report for `replayed`, unless a file is so new that its next change might not show.

    The report has been redacted already, which leaves the paths that were read, and the refs.
    """
    disk, section, key = db.tree.disk, _section(db.store), digest_of_value(job)
    vetted = last[1] if (last := section.get(key)) else {}
    git_stamps = db.git.stamps()
    if all(map(disk.is_settled, disk.stamps.values())) and not holds_secret([disk.stamps.keys() - vetted, git_stamps]):
        section.put(key, (db.today(), disk.stamps, git_stamps, plain(report)))
