"""The committed versions of a session's files."""

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import Session, sessions_parent
from mindlint.system.git_log import FileChange


@query
def version(db: Snapshot, path: str, blob: str) -> File:
    """The file as a blob has it. Empty where git lacks the blob."""
    return File.of(path, db.history.text(blob) or "")


def changes_of(db: Snapshot, path: str) -> list[FileChange]:
    """The commits that changed a session's file, the oldest first."""
    return db.history.changes_within(sessions_parent(db) or ".", path)


def blobs_to_honour(db: Snapshot, session: Session, path: str) -> list[tuple[str, str]]:
    """The versions that a file is held against, the oldest first, each with its origin in words.

    A closed session is held only against `HEAD`, so that the cost of a check doesn't grow with a project's past. So is
    one whose history cannot be read.
    """
    changes = [] if session.end_path else changes_of(db, path)
    if blobs := [(change.new_blob, f"commit {change.commit[:7]}") for change in changes if change.new_blob]:
        return blobs
    blob = db.history.committed_blob(path)
    return [(blob, "HEAD")] if blob else []


def why_uncommitted(db: Snapshot, what: str) -> str:
    """Why git has no version of a file."""
    return db.history.unavailable or db.history.failure or f"{what} is not committed yet"


def history_gap(db: Snapshot) -> str | None:
    """Why some commits cannot be seen. A repository that has none yet hides nothing."""
    history = db.history
    reason = history.unavailable or history.failure
    return reason if reason and (history.head or not history.in_repository()) else None
