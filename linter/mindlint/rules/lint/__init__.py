"""What keeps mindlint itself from checking as it was meant to."""

from mindlint.db.snapshot import Project


def applies(project: Project, path: str) -> bool:
    return path == project.settings.path
