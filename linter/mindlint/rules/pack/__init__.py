"""Prompt packs and plans, as `[[pack]]` tables declare them."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import pack_tables
from mindlint.system.paths import is_markdown


def applies(db: Snapshot, path: str) -> bool:
    return bool(pack_tables(db)) and is_markdown(path)
