"""Values that have one home."""

from mindlint.db.snapshot import Project
from mindlint.scope.session_layout import has_budget


def applies(project: Project, path: str) -> bool:
    return bool(project.settings.constants) or has_budget(project)
