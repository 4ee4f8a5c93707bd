"""Which files a run checks."""

import os
from collections.abc import Sequence

from mindlint.db.snapshot import Snapshot
from mindlint.engine.job import Target
from mindlint.errors import UsageError
from mindlint.scope.files import checked_files, is_checked
from mindlint.system.disk import Node
from mindlint.system.paths import is_markdown


def files_for(db: Snapshot, targets: Sequence[Target], *, everything: bool) -> tuple[list[str], frozenset[str]]:
    """The files to check, and those of them that were named. Naming a folder asks for all its markdown."""
    paths: set[str] = set() if targets else set(checked_files(db, everything))
    named = set()
    for node in (_node(db, target) for target in targets):
        if node.kind == "file":
            named.add(node.path)
        elif not node.path:
            paths.update(checked_files(db, everything))
        else:
            paths.update(_markdown_below(db, node.path))
    return sorted(paths | named), frozenset(named)


def _node(db: Snapshot, target: Target) -> Node:
    tree = db.tree
    node = tree.find(target.path)
    if not node and os.path.exists(tree.disk.absolute(target.path)):  # where the system ignores case, so may the user
        node = tree.find(tree.in_other_case(target.path) or target.path)
    if not node or node.kind not in ("file", "folder"):
        raise UsageError(f"{target.written} {'is not a regular file' if node else 'does not exist'}")
    return node


def _markdown_below(db: Snapshot, folder: str) -> list[str]:
    """A folder that git ignores is checked too, since it was asked for."""
    if listed := [path for path in checked_files(db, True) if path.startswith(folder + "/")]:
        return listed
    unlisted = (path for path in db.tree.walk(folder) if is_markdown(path) and db.tree.file_at(path) == path)
    return [path for path in unlisted if is_checked(db, path, everything=True)]
