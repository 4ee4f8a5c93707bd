"""Hard stops: lines that a file must never hold."""

from mindlint.db.snapshot import Project
from mindlint.scope.session_layout import session_of


def applies(project: Project, path: str) -> bool:
    return session_of(project, path) is not None
