"""Values that have one home."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import has_budget


def applies(db: Snapshot, path: str) -> bool:
    return bool(db.settings.constants) or has_budget(db)
