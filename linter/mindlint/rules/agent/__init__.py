"""What keeps a harness from loading a file as it was meant."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import session_of


def applies(db: Snapshot, path: str) -> bool:
    is_loaded = not session_of(db, path) and role_of(db, path) in (Role.INSTRUCTION, Role.MEMORY, Role.SETTINGS)
    return is_loaded or bool(db.settings.budgets)
