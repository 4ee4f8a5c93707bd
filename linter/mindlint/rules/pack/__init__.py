"""Prompt packs and plans, as `[[pack]]` tables declare them."""

from mindlint.project.project import Project
from mindlint.project.roles import is_markdown
from mindlint.project.scope import pack_tables


def applies(project: Project, path: str) -> bool:
    return bool(pack_tables(project)) and is_markdown(path)
