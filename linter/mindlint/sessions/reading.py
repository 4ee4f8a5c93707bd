"""A mind file or a draft, with the session that it belongs to."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import Session, holds_blocks, is_draft, session_of
from mindlint.sessions.mind import Mind, draft_of, mind_of


class Reading(NamedTuple):
    session: Session
    mind: Mind
    is_draft: bool


def reading(db: Snapshot, file: File) -> Reading | None:
    """The blocks of a mind file or a draft."""
    found, draft = session_of(db, file.path), is_draft(db, file.path)
    if not found or not holds_blocks(db, file.path):
        return None
    return Reading(found, draft_of(file) if draft else mind_of(file), draft)
