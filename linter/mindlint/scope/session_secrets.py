"""A secret that one file of a session gives away is a secret in all of them."""

from typing import TYPE_CHECKING

from mindlint.db.file import File
from mindlint.db.query import kept, query
from mindlint.db.secrets import known_in, secrets
from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import is_session_text
from mindlint.scope.session_layout import session, session_files, session_of
from mindlint.secrets.scanner import Secret, with_copies

if TYPE_CHECKING:
    from mindlint.secrets.copies import KnownSecrets


def swept_files(db: Snapshot, number: str) -> list[str]:
    """The session's text files, and its draft if one is in focus."""
    paths = [path for path in session_files(db, session(db, number)) if is_session_text(db, path)]
    draft = db.focus.draft if db.focus and db.focus.session == number else None
    return [*paths, draft] if draft and draft not in paths else paths


def known_around(db: Snapshot, *paths: str) -> "KnownSecrets | None":
    """The secrets of the sessions that hold these files."""
    numbers = {found.number for path in paths if (found := session_of(db, path))}
    known = [each for number in sorted(numbers) if (each := known_in_session(db, number))]
    if len(known) < 2:
        return known[0] if known else None
    from mindlint.secrets.copies import KnownSecrets

    return KnownSecrets(value for each in known for value in each.values)


@query
def known_in_session(db: Snapshot, number: str) -> "KnownSecrets | None":
    """The values that any file of the session gives away. Pass them to `db/redaction.py` with text of the session."""
    if not (paths := _files_with_secrets(db, number)):
        return None
    from mindlint.secrets.copies import KnownSecrets

    return KnownSecrets(value for path in paths if (known := known_in(db.file(path))) for value in known.values)


@query
def secrets_and_copies(db: Snapshot, file: File) -> list[Secret]:
    """The file's own secrets, and its copies of those around it, in order. `mind-check` is too brief for the latter."""
    known = None if db.focus and not db.focus.whole_files else known_around(db, file.path)
    return with_copies(file.text, secrets(file), known) if known else secrets(file)


@kept
def _files_with_secrets(db: Snapshot, number: str) -> list[str]:
    """Nearly always none, so that a change to one file of a session has no other checked again."""
    return [path for path in swept_files(db, number) if (file := db.readable(path)) and secrets(file)]
