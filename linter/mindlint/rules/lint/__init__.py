"""What keeps mindlint itself from checking as it was meant to."""

from mindlint.db.snapshot import Snapshot


def applies(db: Snapshot, path: str) -> bool:
    return path == db.settings.path
