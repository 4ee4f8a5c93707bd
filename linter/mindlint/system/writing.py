"""Writes that happen whole or not at all, and the lock that orders them."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mindlint import limits
from mindlint.errors import StateError
from mindlint.system.root import relative_to

_WORK_FOLDER = ".mindlint"


def replace_file(target: str, data: bytes, *, scratch: str | None = None, durable: bool = True) -> None:
    """Writes `scratch`, on the same volume, and renames it. The target keeps its mode."""
    scratch = scratch or f"{target}.{os.urandom(4).hex()}.tmp"
    mode = stat.S_IMODE(os.stat(target).st_mode) if os.path.exists(target) else None
    if mode is not None and not (mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise PermissionError(0, "the file is read-only")
    try:
        with suppress(FileNotFoundError):
            os.unlink(scratch)  # left by a writer that was killed
        with open(scratch, "xb") as file:
            if mode is not None:
                os.chmod(scratch, mode)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _rename(scratch, target)
    finally:
        with suppress(OSError):
            os.unlink(scratch)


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
        raise StateError(path, f"cannot write: {error.strerror or error}; nothing was changed") from None


def write(root: str, path: str, data: bytes, *, expected: bytes | None = None, scratch: str | None = None) -> None:
    """Writes through symlinks, and only if the file still holds `expected`, where that is given."""
    with _writing(root, path) as target:
        if expected is not None:
            with open(target, "rb") as file:
                if file.read() != expected:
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
