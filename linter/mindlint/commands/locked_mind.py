"""Holding a session's lock, and writing its files under it."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from mindlint.commands.locating import open_snapshot
from mindlint.commands.sessions import existing_session, readable_mind
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import RefusedError
from mindlint.scope.session_layout import Session, session
from mindlint.system.writing import locked, write
from mindlint.text.source import Source


class LockedMind:
    """A session as it is on disk while its lock is held."""

    def __init__(self, db: Snapshot, found: Session, scratch: str) -> None:
        self.db, self.session, self._scratch = db, found, scratch

    def open_file(self, *, to_rewrite: bool = True) -> File:
        """The mind file, if the session is still open."""
        if self.session.closed:
            raise RefusedError(f"session {self.session.number} is closed, so nothing was changed")
        return readable_mind(self.db, self.session, to_rewrite=to_rewrite)

    def create(self, path: str, source: Source) -> None:
        write(self.db.root, path, source.data, scratch=self._scratch)

    def replace(self, file: File, source: Source) -> None:
        """Rewrites a file, unless something that takes no lock has changed it meanwhile."""
        write(self.db.root, file.path, source.data, expected=file.source.data, scratch=self._scratch)


@contextmanager
def locked_mind(options: Namespace, *, may_be_new: bool = False) -> Iterator[LockedMind]:
    with closing(open_snapshot(options)) as unlocked:
        found = (session if may_be_new else existing_session)(unlocked, options.session)
        with locked(unlocked.root, found.folder) as scratch, closing(unlocked.reopened()) as db:
            yield LockedMind(db, session(db, options.session), scratch)
