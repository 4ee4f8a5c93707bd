"""From the paths on a command line to a root. A run with nothing changed starts here, so the imports stay light."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from mindlint.errors import UsageError
from mindlint.system.root import marked_root, relative_to, root_for

if TYPE_CHECKING:
    from argparse import Namespace


def choose_root(options: "Namespace", paths: Iterable[str] = ()) -> str:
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
