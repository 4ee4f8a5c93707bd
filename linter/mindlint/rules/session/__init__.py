"""Session memory."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import budget_path, session_of


def applies(db: Snapshot, path: str) -> bool:
    return session_of(db, path) is not None or path == budget_path(db)
