"""Where a name that is in no code now stood at an old commit. Only the files that have changed since are read."""

from collections.abc import Iterator
from functools import lru_cache, partial

from mindlint.db.query import permanent, query
from mindlint.db.snapshot import Snapshot
from mindlint.db.trace import UNREPEATABLE, note
from mindlint.references.claims import bounds as limits
from mindlint.references.claims.code_files import is_code, is_the_projects_own
from mindlint.references.claims.current_code import code_blobs
from mindlint.references.claims.declarations import declarations, is_source
from mindlint.references.claims.name_sets import mark_of, name_set_of_blob
from mindlint.references.claims.verdict import BudgetError, holds_word
from mindlint.system.git import SAFE_DIFF, Git
from mindlint.text.words import nfc

_PATHS_REMEMBERED = 50_000


class _Budget:
    def __init__(self) -> None:
        self._left = limits.OLD_CODE_BYTES

    def read(self, db: Snapshot, blob: str) -> bytes | None:
        if self._left <= 0:
            note(UNREPEATABLE)
            raise BudgetError(
                f"it read {limits.OLD_CODE_BYTES // 2**20} MiB of old code, and left some names unchecked"
            )
        data = db.history.blob(blob)
        self._left -= len(data or b"")
        return data


@query
def _budget(db: Snapshot) -> _Budget:
    return _Budget()


@permanent
def declaring_file(db: Snapshot, commit: str, name: str) -> str | None:
    """A file of the project's own that declared the name. It may raise `BudgetError`."""
    for path, text in _holders(db, commit, name, sources=True):
        if any(each.name == name for each in declarations(path, text)):
            return path
    return None


@permanent
def holding_file(db: Snapshot, commit: str, name: str) -> str | None:
    """A file of the project's own in which the name stood, declared or not. It may raise `BudgetError`."""
    holders = (path for sources in (True, False) for path, _ in _holders(db, commit, name, sources=sources))
    return next(holders, None)


def _holders(db: Snapshot, commit: str, name: str, *, sources: bool) -> Iterator[tuple[str, str]]:
    mark = mark_of(name)
    for path, blob, names in _name_sets(db, commit, sources):
        if mark in names and holds_word(text := db.history.text(blob) or "", name):
            yield path, text


@query
def _name_sets(db: Snapshot, commit: str, sources: bool) -> list[tuple[str, str, bytes]]:
    """The path, the blob and the names of each source file, or each other code file, that differs from today's."""
    blobs, read = _changed_in_the_tree(db) | _changed_by_commits(db, commit), _budget(db).read
    return [
        (path, blob, name_set_of_blob(db, blob, partial(read, db, blob)))
        for path, blob in sorted(blobs.items())
        if blob and is_source(path) == sources and _is_searched(path)
    ]


@lru_cache(_PATHS_REMEMBERED)
def _is_searched(path: str) -> bool:
    return is_code(path) and is_the_projects_own(path)


@query
def _changed_in_the_tree(db: Snapshot) -> dict[str, str]:
    """The committed blob of each file whose content is now another, or gone."""
    now, history = code_blobs(db), db.history
    committed = {path: history.committed_blob(path) or "" for path in filter(_is_searched, history.committed_files())}
    return {path: blob for path, blob in committed.items() if now.get(path) != blob}


def _changed_by_commits(db: Snapshot, commit: str) -> dict[str, str]:
    """The blob that the commit had for each file that later commits changed. It is empty for one that they added."""
    head = db.history.head or ""

    def ask(git: Git) -> dict[str, str]:
        fields = git.names("diff-tree", "-r", "--no-renames", "--no-abbrev", *SAFE_DIFF, commit, head)
        changes = zip(fields[::2], fields[1::2], strict=True)
        return {nfc(path): "" if details.endswith("A") else details.split()[2] for details, path in changes}

    return db.history.ask_git(("changed", commit, head), ask, {})
