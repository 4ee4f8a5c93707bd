"""Keys and passwords."""

from mindlint.project.project import Project
from mindlint.project.roles import Role
from mindlint.project.scope import role_of


def applies(project: Project, path: str) -> bool:
    return path in project.named or role_of(project, path) not in (Role.SCRIPT, Role.SETTINGS)
