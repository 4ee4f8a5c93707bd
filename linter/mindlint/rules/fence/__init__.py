"""Hard stops: lines that a file must never hold."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import session_of


def applies(db: Snapshot, path: str) -> bool:
    return session_of(db, path) is not None
