"""Whether `check` would come across a file, judged without listing the project."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import budget_path, session_of
from mindlint.scope.symlinks import other_names


def is_listed(db: Snapshot, path: str) -> bool:
    """Git does not ignore it, or it is checked even so: a session's file, a config, or the target of a symlink."""
    if session_of(db, path) or path in (db.settings.path, budget_path(db)):
        return True
    return db.tree.would_list(path) or path in other_names(db)
