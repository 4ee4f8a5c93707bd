"""Git's ids for the files of a snapshot, so that what is kept of a content serves the working tree and commits."""

import hashlib
from contextlib import suppress

from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError


def blob_ids(db: Snapshot, paths: list[str]) -> dict[str, str]:
    """The id of each regular file that can be read. What this reads is not recorded, so call it from an input.

    A file that git converts on checkout, or hashes with SHA-256, has another id here than in its commit.
    """
    if db.is_past:
        return {path: blob for path in paths if (blob := db.history.committed_blob(path))}
    disk, found = db.tree.disk, {}
    for path in paths:
        if path in db.overlay:
            found[path] = _hashed(db.overlay[path].data)
        elif disk.find(path) == (path, "file"):
            with suppress(LimitError, OSError):
                found[path] = _kept_id(db, path) if disk.watching else _hashed(disk.read(path))
    return found


def _kept_id(db: Snapshot, path: str) -> str:
    content = db.tree.disk.content_id(path, db.store.section("contents")).encode()
    known = db.store.section("blob ids")
    if (blob := known.get(content)) is None:
        known.put(content, blob := _hashed(db.tree.disk.read(path)).encode())
    return str(blob, "ascii")


def _hashed(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def content_of(db: Snapshot, path: str, blob: str) -> bytes | None:
    """The bytes for which `blob_ids` gave this id. None if they can't be read, or the file has changed since."""
    if db.is_past:
        return db.history.blob(blob)
    with suppress(LimitError, OSError):
        data = db.overlay[path].data if path in db.overlay else db.tree.disk.read(path)
        return data if _hashed(data) == blob else None
    return None
