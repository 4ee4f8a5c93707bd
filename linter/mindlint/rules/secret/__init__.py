"""Keys and passwords."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role


def applies(db: Snapshot, path: str) -> bool:
    return db.is_named(path) or role_of(db, path) not in (Role.SCRIPT, Role.SETTINGS)
