"""Pointers that have rotted."""

from mindlint.db.snapshot import Project
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import session_of


def applies(project: Project, path: str) -> bool:
    return not session_of(project, path) and role_of(project, path) not in (Role.TEMPLATE, Role.SCRIPT)
