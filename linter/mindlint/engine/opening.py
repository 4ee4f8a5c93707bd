"""Opening a project for a job, alike for the command line, the workers and the server."""

from mindlint.db.snapshot import Snapshot
from mindlint.db.store import Store
from mindlint.db.trace import Question
from mindlint.engine.job import Job
from mindlint.engine.selection import Selection


def open_job(job: Job, store: Store | None = None) -> tuple[Snapshot, Selection]:
    return prepared(Snapshot.open(job.root, job.config, (store or Store(job.root)) if job.cached else None), job)


def prepared(db: Snapshot, job: Job) -> tuple[Snapshot, Selection]:
    return db.with_all_doubts() if job.doubts or job.since else db, Selection(db, job.select, job.ignore)


def scope_question(job: Job, *, has_targets: bool) -> Question:
    """The name under which the list of files is kept."""
    return "scope", job.everything, has_targets
