"""Which files differ from a commit. `git diff` would run the repository's filters, so the comparing is done here."""

import hashlib
import os

from mindlint.system.git import Git, decoded
from mindlint.text.lazy import lazy

_INDEX_ENTRY = lazy(r"(\d+) (\w+) \d\t([^\0]*)\0  ctime.*\n  mtime: (\d+):(\d+)\n.*\n.*\n  size: (\d+)\tflags: (\w+)\n")
_SUBMODULE = "160000"
_SKIP_WORKTREE = 1 << 30


def changed_since(git: Git, commit: str | None) -> list[str]:
    """Changed, added, deleted and untracked files. With no commit, all of them."""
    rows = (row.partition("\t") for row in git.names("ls-tree", "-r", "-z", commit)) if commit else ()
    then = {path: details.split()[2] for details, _, path in rows}
    now: dict[str, set[str]] = {}
    for entry in _INDEX_ENTRY.finditer(decoded(git.run("ls-files", "-z", "--stage", "--debug"))):
        mode, blob, path, seconds, nanoseconds, size, flags = entry.groups()
        absolute = os.path.join(git.root, path)
        if mode == _SUBMODULE or int(flags, 16) & _SKIP_WORKTREE:
            now[path] = {blob}
        elif os.path.lexists(absolute):
            status = os.lstat(absolute)
            as_staged = (status.st_mtime_ns, status.st_size) == (int(seconds) * 10**9 + int(nanoseconds), int(size))
            now[path] = {blob} if as_staged else _blob_ids(absolute, len(blob))
    for path in git.names("ls-files", "-z", "--others", "--exclude-standard"):
        now[path] = _blob_ids(os.path.join(git.root, path), len(then[path])) if path in then else set()
    return sorted(path for path in then.keys() | now.keys() if then.get(path) not in now.get(path, ()))


def _blob_ids(path: str, length: int) -> set[str]:
    """Of the content as it is, and with LF line ends, as git may have stored it."""
    if os.path.islink(path):
        data = os.fsencode(os.readlink(path))
    elif os.path.isfile(path):
        with open(path, "rb") as file:
            data = file.read()
    else:
        return set()
    algorithm = "sha1" if length == 40 else "sha256"
    forms = {data, data.replace(b"\r\n", b"\n")}
    return {
        hashlib.new(algorithm, b"blob %d\0%b" % (len(form), form), usedforsecurity=False).hexdigest() for form in forms
    }
