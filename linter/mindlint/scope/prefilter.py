"""A quick look at whether a file may be in scope, for the write hook, which runs on every write that an agent makes.

It needs no snapshot and no git, and imports the harnesses' tables only for a path that may be in one.
"""

import os
import re

from mindlint.config.places import BUDGET, SESSIONS
from mindlint.limits import FILE_BYTES
from mindlint.scope.roles import SPEC_KIT, classify, is_tooling
from mindlint.system.harness_index import harness_index, may_import
from mindlint.system.paths import NEVER_ENTERED, is_at_or_within, is_markdown
from mindlint.system.root import config_in, relative_to

# Past this many files and folders, asking git is about as quick as walking.
_MOST_ENTRIES = 20_000


def may_be_checked(root: str, path: str) -> bool:
    """Never False for a file that `is_checked` accepts. `path` is the real one from the root, and need not exist."""

    def exists(other: str) -> bool:
        return other == path or os.path.exists(os.path.join(root, other))

    if config_in(root) or _is_within(path, relative_to(root, os.path.join(root, SESSIONS))):
        return True
    if exists(BUDGET) and (is_tooling(path) or path == relative_to(root, os.path.join(root, BUDGET))):
        return True
    if (found := classify(path, exists)) and found.by_default:
        return True
    if not is_markdown(path):
        return False
    return exists(SPEC_KIT) or _settings_may_name_files(root) or _may_be_reached(root, path)


def _is_within(path: str, other: str | None) -> bool:
    return other is not None and is_at_or_within(path, other)


def _settings_may_name_files(root: str) -> bool:
    index = harness_index()
    texts = (_bytes_of(root, file) for file in index["naming-files"])
    return any(key.encode() in text for text in texts for key in index["naming-keys"])


def _may_be_reached(root: str, path: str) -> bool:
    """Whether a symlink or an import, from anywhere in the tree, may lead to this markdown."""
    if (listing := _markdown_and_links(root)) is None:
        return True
    names, link_targets = listing
    if any(_is_within(path, target) for target in link_targets):
        return True
    pending = {name for name in names if may_import(name) or any(_is_within(name, target) for target in link_targets)}
    unread = {name: _plain_ending(name) for name in {*names} - pending | {path}}
    while pending:
        lines = [line for line in _bytes_of(root, pending.pop()).splitlines() if b"@" in line or b"#[[" in line]
        if text := b"\n".join(lines):
            for name in [name for name, ending in unread.items() if ending in text]:
                if name == path:
                    return True
                pending.add(name)
                del unread[name]
    return False


def _plain_ending(name: str) -> bytes:
    """The end of a file's name that every spelling of it holds, whatever is escaped or composed before it."""
    return re.split(r"[^A-Za-z0-9_.-]", name)[-1].encode()


def _markdown_and_links(root: str) -> tuple[list[str], list[str | None]] | None:
    """The markdown's names, and where each symlink leads. None for a tree that is too large to walk."""
    names, link_targets, pending, count = [], [], [""], 0
    while pending:
        folder = pending.pop()
        try:
            entries = list(os.scandir(os.path.join(root, folder)))
        except OSError:
            continue
        if (count := count + len(entries)) > _MOST_ENTRIES:
            return None
        if folder and any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            if entry.is_symlink():
                link_targets.append(relative_to(root, entry.path))
            if entry.is_dir(follow_symlinks=False):
                if entry.name not in NEVER_ENTERED:
                    pending.append(f"{folder}{entry.name}/")
            elif is_markdown(entry.name):
                names.append(folder + entry.name)
    return names, link_targets


def _bytes_of(root: str, name: str) -> bytes:
    """A regular file's content, with the NULs of UTF-16 taken out. Nothing outside the root is read."""
    path = os.path.join(root, name)
    if not os.path.isfile(path) or relative_to(root, path) is None:
        return b""
    try:
        with open(path, "rb") as file:
            return file.read(FILE_BYTES).replace(b"\0", b"")
    except OSError:
        return b""
