"""From the paths on a command line to a root and the files under it."""

import os
from argparse import Namespace
from collections.abc import Iterable

from mindlint.db.paths import is_markdown
from mindlint.db.snapshot import Snapshot
from mindlint.errors import UsageError
from mindlint.output.terminal import escaped
from mindlint.scope.files import checked_files, is_checked
from mindlint.secrets.redaction import hide_secrets
from mindlint.system.root import marked_root, relative_to, root_for


def say(line: str) -> None:
    """Prints a line that holds a project's own words."""
    print(escaped(hide_secrets(line)))


def choose_root(options: Namespace, paths: Iterable[str] = ()) -> str:
    """The current folder's, unless the paths lie in another project."""
    if options.config and not os.path.isfile(options.config):
        raise UsageError(f"--config: {options.config} is not a file")
    if options.root:
        if not os.path.isdir(options.root):
            raise UsageError(f"--root: {options.root} is not a folder")
        return os.path.realpath(str(options.root))
    here = os.path.realpath(os.getcwd())
    root, first = marked_root(here), next(iter(paths), None)
    if first is None or (root and relative_to(root, os.path.dirname(os.path.abspath(first))) is not None):
        return root or here
    return root_for(os.path.abspath(first), here)


def open_snapshot(options: Namespace, paths: Iterable[str] = ()) -> Snapshot:
    return Snapshot.open(choose_root(options, paths), options.config)


def within(root: str, given: str) -> str:
    """A path is taken from the current folder or, where `--root` points elsewhere, from the root."""
    if not os.path.lexists(given) and os.path.lexists(os.path.join(root, given)):
        given = os.path.join(root, given)
    path = relative_to(root, given)
    if (
        path is None
        and not os.path.isabs(given)
        and relative_to(root, os.getcwd()) is None
        and not os.path.lexists(given)
    ):
        path = relative_to(root, os.path.join(root, given))
    if path is None:
        raise UsageError(f"{given} is outside the project at {root}")
    return path


def targets(db: Snapshot, given: list[str], *, everything: bool) -> tuple[list[str], frozenset[str]]:
    """The files to check, and those of them that were named. Naming a folder asks for all its markdown."""
    tree = db.tree
    paths: set[str] = set() if given else set(checked_files(db, everything))
    named = set()
    for argument in given:
        path = within(db.root, argument)
        # Where the system ignores letter case, so may the user.
        node = tree.find(path) or (
            os.path.exists(tree.disk.absolute(path)) and tree.find(tree.in_other_case(path) or path)
        )
        if not node or node.kind not in ("file", "folder"):
            raise UsageError(f"{argument} {'is not a regular file' if node else 'does not exist'}")
        if node.kind == "file":
            named.add(node.path)
        elif not node.path:
            paths.update(checked_files(db, everything))
        else:
            listed = [path for path in checked_files(db, True) if path.startswith(node.path + "/")]
            unlisted = (p for p in tree.walk(node.path) if is_markdown(p) and tree.file_at(p) == p)
            paths.update(listed or (path for path in unlisted if is_checked(db, path, everything=True)))
    return sorted(paths | named), frozenset(named)
