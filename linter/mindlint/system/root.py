"""Finding a project's root and its config. The write hook starts here, so the imports stay light."""

import os
import re

from mindlint.config.places import CONFIG_NAMES, SESSIONS
from mindlint.system.harness_index import harness_index


def config_in(folder: str) -> str | None:
    """The name of this folder's config. A `pyproject.toml` is one only if it has a mindlint table."""
    for name in CONFIG_NAMES:
        path = os.path.join(folder, name)
        if os.path.isfile(path) and (name != "pyproject.toml" or _has_mindlint_table(path)):
            return name
    return None


def _has_mindlint_table(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            text = file.read().replace(b"\0", b"")  # UTF-16 spells ASCII with NULs between
    except OSError:
        return False
    table = rb"""tool\s*\.\s*["']?mindlint\b|\[tool\][^\[]*\n\s*mindlint\s*[.=]"""
    return b"mindlint" in text and re.search(table, re.sub(rb"#.*", b"", text)) is not None


def marked_root(start: str) -> str | None:
    """The nearest folder upward with a config, `.git` or sessions."""
    folder = os.path.realpath(start)
    while not (config_in(folder) or os.path.exists(os.path.join(folder, ".git")) or _has_sessions(folder)):
        if (parent := os.path.dirname(folder)) == folder:
            return None
        folder = parent
    return folder


def _has_sessions(folder: str) -> bool:
    """Claude Code keeps a folder of the same name in the user's home, which is no project."""
    return os.path.isdir(os.path.join(folder, SESSIONS)) and not holds_everything(folder)


def holds_everything(folder: str) -> bool:
    """The user's home, or the top of a drive."""
    return folder in (os.path.realpath(os.path.expanduser("~")), os.path.dirname(folder))


def root_for(path: str, working_folder: str | None) -> str:
    """The root of a file or folder that may lie outside the working folder's project."""
    folder = os.path.realpath(path if os.path.isdir(path) else os.path.dirname(path))
    if root := marked_root(folder):
        return root
    if working_folder and relative_to(os.path.realpath(working_folder), folder) is not None:
        return os.path.realpath(working_folder)
    # A file's role comes from its path, so that must keep the harness's own folder.
    names = "|".join(map(re.escape, harness_index()["folders"]))
    return re.split(rf"(?<=.)[/\\](?:{names})(?=[/\\]|$)", folder)[0]


def relative_to(root: str, path: str) -> str | None:
    """The real path from the root, with `/`. It is empty for the root itself, and None outside it."""
    real, inside = os.path.realpath(path), os.path.join(root, "")
    if not os.path.normcase(os.path.join(real, "")).startswith(os.path.normcase(inside)):
        return None
    return real[len(inside) :].replace(os.sep, "/")
