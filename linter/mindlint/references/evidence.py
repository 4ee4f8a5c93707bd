"""The verdict on a missing path, and whether a file speaks of this project at all."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import has_extension
from mindlint.references.path_mentions import path_mentions
from mindlint.references.resolver import tail_of
from mindlint.references.suggestions import (
    Suggestion,
)
from mindlint.scope.audience import Audience, audience_of
from mindlint.scope.roles import skill_folder
from mindlint.system.paths import is_within

_FEWEST_KNOWN = 3


class Dead(NamedTuple):
    path: str  # from the root
    suggestion: Suggestion
    is_certain: bool  # enough so for an error


def unwitnessed(path: str, suggestion: Suggestion) -> Dead:
    """Git shows the rename, but nothing shows that the line ever meant that file. So no fix is safe."""
    return Dead(path, suggestion._replace(proven=False), is_certain=False)


def speaks_of_this_project(db: Snapshot, file: File, path: str) -> bool:
    """Whether the file is at home here, means a part of its own skill, or shows it by its other paths."""
    if audience_of(db, file.path) != Audience.SHIPPED:
        return True
    skill = skill_folder(file.path, db.tree.exists)
    return bool(skill and is_within(path, skill)) or _mostly_names_our_files(db, file)


@query
def _mostly_names_our_files(db: Snapshot, file: File) -> bool:
    """Whether most of the files that it gives from the root are here, or have been."""
    paths = {path for path in mentioned_tails(file) if "/" in path and has_extension(path)}
    ours = sum(db.tree.exists(path) or db.history.deletion(path) is not None for path in paths)
    return ours >= _FEWEST_KNOWN and 2 * ours > len(paths)


@query
def mentioned_tails(file: File) -> set[str]:
    return {tail_of(mention.written) for mention in path_mentions(file)}
