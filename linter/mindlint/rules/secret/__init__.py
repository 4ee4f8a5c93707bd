"""Keys and passwords."""

from mindlint.db.snapshot import Project
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role


def applies(project: Project, path: str) -> bool:
    return path in project.named or role_of(project, path) not in (Role.SCRIPT, Role.SETTINGS)
