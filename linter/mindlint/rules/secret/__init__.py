"""Keys and passwords."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role


def applies(db: Snapshot, path: str) -> bool:
    """To every file but the scripts that nobody asked for, and the settings that git ignores: a key belongs there."""
    role = role_of(db, path)
    if role not in (Role.SCRIPT, Role.SETTINGS) or db.is_named(path):
        return True
    if role == Role.SCRIPT:
        return db.settings.asks_for(path)
    from mindlint.harnesses.registry import configs_of

    return bool(configs_of(path, db.tree.exists)) and not (db.tree.is_ignored(path) and not db.tree.mode_in_git(path))
