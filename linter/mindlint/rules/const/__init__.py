"""Values that have one home."""

from mindlint.project.budget import has_budget
from mindlint.project.project import Project


def applies(project: Project, path: str) -> bool:
    return bool(project.settings.constants) or has_budget(project)
