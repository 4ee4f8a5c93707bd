"""Prompt packs and plans, as `[[pack]]` tables declare them."""

from mindlint.db.paths import is_markdown
from mindlint.db.snapshot import Project
from mindlint.scope.files import pack_tables


def applies(project: Project, path: str) -> bool:
    return bool(pack_tables(project)) and is_markdown(path)
