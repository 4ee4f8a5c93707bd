"""Text that is not what it seems."""

from mindlint.db.snapshot import Project
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import holds_blocks, session_of


def applies(project: Project, path: str) -> bool:
    """A session's other files are verbatim records, which nobody may tidy."""
    return holds_blocks(project, path) if session_of(project, path) else role_of(project, path) != Role.SETTINGS
