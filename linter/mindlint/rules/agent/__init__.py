"""What keeps a harness from loading a file as it was meant."""

from mindlint.db.snapshot import Project
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import session_of


def applies(project: Project, path: str) -> bool:
    is_loaded = not session_of(project, path) and role_of(project, path) in (Role.INSTRUCTION, Role.MEMORY)
    return is_loaded or bool(project.settings.budgets)
