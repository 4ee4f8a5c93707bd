"""Session memory."""

from mindlint.db.snapshot import Project
from mindlint.scope.session_layout import budget_path, session_of


def applies(project: Project, path: str) -> bool:
    return session_of(project, path) is not None or path == budget_path(project)
