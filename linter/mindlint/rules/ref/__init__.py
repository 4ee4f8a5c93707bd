"""Pointers that have rotted."""

from mindlint.project.project import Project
from mindlint.project.roles import Role
from mindlint.project.scope import role_of
from mindlint.project.sessions import session_of


def applies(project: Project, path: str) -> bool:
    return not session_of(project, path) and role_of(project, path) not in (Role.TEMPLATE, Role.SCRIPT)
