"""Text that is not what it seems."""

from mindlint.project.project import Project
from mindlint.project.roles import Role
from mindlint.project.scope import role_of
from mindlint.project.sessions import holds_blocks, session_of


def applies(project: Project, path: str) -> bool:
    """A session's other files are verbatim records, which nobody may tidy."""
    return holds_blocks(project, path) if session_of(project, path) else role_of(project, path) != Role.SETTINGS
