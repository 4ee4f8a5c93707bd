"""Session memory."""

from mindlint.project.budget import budget_path
from mindlint.project.project import Project
from mindlint.project.sessions import session_of


def applies(project: Project, path: str) -> bool:
    return session_of(project, path) is not None or path == budget_path(project)
