"""Writes that happen whole or not at all, and the lock that orders them."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from mindlint import limits
from mindlint.errors import StateError, cause_of
from mindlint.system.root import relative_to

_WORK_FOLDER = ".mindlint"


def replace_file(target: str, data: bytes, *, scratch: str | None = None, durable: bool = True) -> None:
    """Writes `scratch`, on the same volume, and renames it. The target keeps its mode, its owner and its hard links."""
    scratch = scratch or _name_beside(target)
    old = os.stat(target) if os.path.exists(target) else None
    if old and not (old.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise PermissionError(0, "the file is read-only")
    try:
        with suppress(FileNotFoundError):
            os.unlink(scratch)  # left by a writer that was killed
        with open(scratch, "xb") as file:
            can_stand_in = not old or (_copy_owner_and_mode(old, scratch) and old.st_nlink <= 1)
            _fill(file, data, durable)
        if can_stand_in:
            _rename(scratch, target)
        else:
            _overwrite(target, data, scratch)
    finally:
        with suppress(OSError):
            os.unlink(scratch)


def _name_beside(target: str) -> str:
    return f"{target}.{os.urandom(4).hex()}.tmp"


def _copy_owner_and_mode(old: os.stat_result, path: str) -> bool:
    """Whether the file now has that owner and group. Only root can give a file away."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, old.st_uid, old.st_gid)
    os.chmod(path, stat.S_IMODE(old.st_mode))
    new = os.stat(path)
    return (new.st_uid, new.st_gid) == (old.st_uid, old.st_gid)


def _fill(file: BinaryIO, data: bytes, durable: bool = True) -> None:
    file.write(data)
    file.truncate()
    if durable:
        os.fsync(file.fileno())


def _overwrite(target: str, data: bytes, scratch: str) -> None:
    """Writes into the file itself, which is not atomic. Until that is done, a whole copy lies beside it."""
    spare = _name_beside(target)
    with open(target, "rb") as file:
        old = file.read()
    _rename(scratch, spare)
    try:
        with open(target, "r+b") as file:
            _fill(file, data)
    except OSError:
        try:
            with open(target, "r+b") as file:
                _fill(file, old)
        except OSError:
            raise StateError(target, f"writing failed part of the way; its whole new text is in {spare}") from None
        os.unlink(spare)
        raise
    os.unlink(spare)


def _rename(source: str, target: str) -> None:
    """Windows refuses while anyone has the target open, and editors and virus scanners often do for a moment."""
    for pause in (0.01, 0.05, 0.2, 0.5, 1):
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    return os.replace(source, target)


@contextmanager
def _writing(root: str, path: str) -> Iterator[str]:
    """Gives the real path, with its folder made, and explains a failure."""
    real = relative_to(root, os.path.join(root, path))
    if real is None:
        raise StateError(path, "it leads outside the project, so nothing was written")
    target = os.path.join(root, real)
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        yield target
    except OSError as error:
        raise StateError(path, f"cannot write: {cause_of(error)}; nothing was changed") from None


def write(root: str, path: str, data: bytes, *, expected: bytes | None = None, scratch: str | None = None) -> None:
    """Writes through symlinks, and only if the file still holds `expected`, where that is given."""
    with _writing(root, path) as target:
        if expected is not None:
            with open(target, "rb") as file:
                saved = file.read()
            if saved == data:  # written already, under another name of the same file
                return
            if saved != expected:
                raise StateError(path, "it changed while mindlint was running, so it was left alone")
        replace_file(target, data, scratch=scratch)


def create(root: str, path: str, data: bytes) -> bool:
    """Whether the file was new. One that exists is left alone."""
    if os.path.lexists(os.path.join(root, path)):
        return False
    write(root, path, data)
    return True


@contextmanager
def locked(root: str, folder: str) -> Iterator[str]:
    """Holds the lock of a session folder, and gives a scratch path for `write`.

    Both lie beside the folder, which gets committed, in one that git ignores. Every window sees the same place,
    whatever its cache or temporary folder. The system drops the lock when its holder dies.
    """
    import filelock

    parent, name = os.path.split(folder)
    work = os.path.join(parent, _WORK_FOLDER).replace(os.sep, "/")
    with _writing(root, f"{work}/{name}.lock") as lock:
        try:
            with filelock.FileLock(lock, timeout=limits.LOCK_SECONDS):
                create(root, f"{work}/.gitignore", b"*\n")
                yield lock.removesuffix(".lock") + ".tmp"
        except filelock.Timeout:
            raise StateError(folder, f"another writer has held it for {limits.LOCK_SECONDS} seconds") from None
