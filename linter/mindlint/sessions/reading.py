"""A mind file or a draft, with the session that it belongs to."""

from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import Session, holds_blocks, is_draft, session_of
from mindlint.sessions.mind import Mind, blocks_of, mind_of


class Reading(NamedTuple):
    session: Session
    mind: Mind
    is_draft: bool

    @property
    def lenient_severity(self) -> Literal["error", "warning"]:
        """For a fault that must keep a draft out, and must not fail a session that has it already."""
        return "error" if self.is_draft else "warning"

    def empty_marker(self, db: Snapshot) -> str:
        """The marker of an empty section, in the file's language."""
        return db.settings.vocabulary.written("empty", self.mind.language)[0]


def reading(db: Snapshot, file: File) -> Reading | None:
    """The blocks of a mind file or a draft."""
    found, draft = session_of(db, file.path), is_draft(db, file.path)
    if not found or not holds_blocks(db, file.path):
        return None
    return Reading(found, blocks_of(file) if draft else mind_of(file), draft)
