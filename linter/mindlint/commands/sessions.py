"""What the session commands share."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from mindlint.commands.locating import open_snapshot
from mindlint.db.file import File
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.errors import LimitError, RefusedError, StateError
from mindlint.scope.session_layout import Session, session, session_numbers
from mindlint.sessions.budget import budget_fault, keys_needed
from mindlint.system.root import relative_to
from mindlint.text.source import Source


def existing_session(db: Snapshot, number: str) -> Session:
    found = session(db, number)
    if not db.tree.is_folder(found.folder):
        others = session_numbers(db)[-5:]
        hint = f"the newest are {', '.join(others)}" if others else f"`mindlint mind-new --session {number}` makes it"
        raise StateError(found.folder, f"there is no such session folder; {hint}")
    return found


def require_budget(db: Snapshot, found: Session, *, draft: bool = False) -> None:
    if fault := budget_fault(db, keys_needed(found, draft=draft)):
        raise fault


def read_draft(argument: str) -> Source:
    try:
        if argument == "-":
            return Source.from_stream(sys.stdin.buffer)
        with open(argument, "rb") as stream:
            return Source.from_stream(stream)
    except OSError as error:
        raise StateError(argument, f"the draft cannot be read: {error.strerror or error}") from None


def with_draft(db: Snapshot, number: str, argument: str, draft: Source, *, closed: bool = False) -> Snapshot:
    """The draft is laid over the disk under its own name, wherever it came from."""
    inside = None if argument == "-" else relative_to(db.root, argument)
    is_taken = inside == session(db, number).mind_path
    path = inside if inside and not is_taken else "<stdin>" if argument == "-" else "<draft>"
    return db.focused(Focus(number, closed, path)).overlaid({path: draft})


class LockedMind:
    """A session as it is on disk while its lock is held."""

    def __init__(self, db: Snapshot, found: Session, scratch: str) -> None:
        self.db, self.session, self._scratch = db, found, scratch

    def open_file(self) -> File:
        """The mind file, if it may be rewritten."""
        found = self.session
        if found.closed:
            raise RefusedError(f"session {found.number} is closed, so nothing was changed")
        if not found.has_mind:
            hint = (
                f"rename {found.misnamed[0]}" if found.misnamed else f"run `mindlint mind-new --session {found.number}`"
            )
            raise StateError(found.mind_path, f"there is no mind file; {hint}")
        file = self.db.file(self.db.tree.file_at(found.mind_path) or found.mind_path)
        try:
            if bad := file.source.first_bad_byte:
                raise StateError(file.path, f"line {file.source.line_of(bad[0])} is not UTF-8; save the file as UTF-8")
            _ = file.document.root
        except (LimitError, OSError) as error:
            raise StateError(file.path, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
        return file

    def write(self, data: bytes, *, replacing: File | None = None) -> None:
        from mindlint.system.writing import write

        expected = replacing.source.data if replacing else None
        write(self.db.root, self.session.mind_path, data, expected=expected, scratch=self._scratch)


@contextmanager
def locked_mind(options: Namespace, *, may_be_new: bool = False) -> Iterator[LockedMind]:
    from mindlint.system.writing import locked

    with closing(open_snapshot(options)) as unlocked:
        found = (session if may_be_new else existing_session)(unlocked, options.session)
        with locked(unlocked.root, found.folder) as scratch, closing(unlocked.reopened()) as db:
            yield LockedMind(db, session(db, options.session), scratch)
