"""What keeps a harness from loading a file as it was meant."""

from mindlint.project.project import Project
from mindlint.project.roles import Role
from mindlint.project.scope import role_of
from mindlint.project.sessions import session_of


def applies(project: Project, path: str) -> bool:
    is_loaded = not session_of(project, path) and role_of(project, path) in (Role.INSTRUCTION, Role.MEMORY)
    return is_loaded or bool(project.settings.budgets)
