"""Text that is not what it seems."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import holds_blocks, session_of


def applies(db: Snapshot, path: str) -> bool:
    """A session's other files are verbatim records, which nobody may tidy."""
    return holds_blocks(db, path) if session_of(db, path) else role_of(db, path) != Role.SETTINGS
