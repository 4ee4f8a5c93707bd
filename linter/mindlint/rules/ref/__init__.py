"""Pointers that have rotted."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import session_of


def applies(db: Snapshot, path: str) -> bool:
    return not session_of(db, path) and role_of(db, path) not in (Role.TEMPLATE, Role.SCRIPT)
