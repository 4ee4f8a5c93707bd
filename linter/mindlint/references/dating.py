"""When a line was written, and where the lines that it cites have gone since."""

from collections.abc import Iterator
from functools import cache

from mindlint.db.file import File
from mindlint.db.history import UNCOMMITTED
from mindlint.db.query import permanent, query
from mindlint.db.snapshot import Snapshot
from mindlint.references.line_tracking import Versions, stripped_lines
from mindlint.system.git_log import FileChange
from mindlint.text.digest import digest_of_value
from mindlint.text.source import Source
from mindlint.text.words import nfc


def _occurrences(text: str, needle: str) -> int:
    """A needle between line ends is a whole line, which may also be the first or the last."""
    at_the_edges = text.startswith(needle[1:]) + text.endswith(needle[:-1]) + (text == needle[1:-1])
    return text.count(needle) + (at_the_edges if needle.startswith("\n") else 0)


@query
def lineage(db: Snapshot, path: str) -> list[FileChange]:
    """The changes to a markdown file, the newest first, through its earlier names."""
    history, found = db.history, []
    pending = list(history.changes(path))
    while pending:
        change = pending.pop()
        if not change.old_blob and (earlier := _before_rename(db, nfc(path), change)):
            path, pending = earlier
            change = change._replace(old_blob=pending.pop().old_blob)
        found.append(change)
    return found


def _before_rename(db: Snapshot, path: str, added: FileChange) -> tuple[str, list[FileChange]] | None:
    """The file's old name, with its changes up to the rename."""
    if all(change.new_blob for change in db.history.markdown_changed_in(added.commit).values()):
        return None
    old_path = next((old for old, new in db.history.renames(added.commit).items() if new == path), "")
    changes = [c for c in db.history.changes(old_path) if (c.rank, c.commit) <= (added.rank, added.commit)]
    return (old_path, changes) if changes else None


@query
def lineage_id(db: Snapshot, path: str) -> str:
    """Stands for all the committed versions of a file, as an argument of a permanent query."""
    return digest_of_value((lineage(db, path), db.history.committed_blob(path)))


def line_commit(db: Snapshot, path: str, line: str) -> str | None:
    """The commit that wrote this line of a markdown file, or `UNCOMMITTED`. None if no plain commit did."""
    return UNCOMMITTED if db.history.unavailable else _line_commit(db, path, lineage_id(db, path), line)


@permanent
def _line_commit(db: Snapshot, path: str, _lineage_id: str, line: str) -> str | None:
    if not _occurrences(db.history.committed_text(path) or "", f"\n{nfc(line)}\n"):
        return UNCOMMITTED
    return next(_commits_adding(db, path, f"\n{nfc(line)}\n"), None)


def named_while_present(db: Snapshot, path: str, written: str, target: str) -> bool:
    """Whether a commit that put `written` into the file held the target."""
    return _named_while_present(db, path, lineage_id(db, path), written, target)


@permanent
def _named_while_present(db: Snapshot, path: str, _lineage_id: str, written: str, target: str) -> bool:
    return any(existed(db, commit, target) for commit in _commits_adding(db, path, nfc(written)))


def _commits_adding(db: Snapshot, path: str, needle: str) -> Iterator[str]:
    @cache  # one change's old version is the next one's new
    def count(blob: str | None) -> int:
        return _occurrences(db.history.text(blob) or "", needle)

    return (change.commit for change in lineage(db, path) if count(change.new_blob) > count(change.old_blob))


@permanent
def existed(db: Snapshot, commit: str, path: str) -> bool:
    return db.history.object_at(commit, path) is not None


def follow(db: Snapshot, commit: str, old_path: str, now: File, first: int, last: int) -> list[int] | None:
    """Where these lines of that version are in `now`: an empty list if gone, None if they never were there."""
    return _follow(db, commit, old_path, now.path, now.content_id, first, last)


@permanent
def _follow(
    db: Snapshot, commit: str, old_path: str, path: str, _content_id: str, first: int, last: int
) -> list[int] | None:
    blob, now = db.history.object_at(commit, old_path), db.file(path)
    old = db.history.text(blob)
    if old is None or not 0 < first <= last <= old.count("\n") + (not old.endswith("\n")):
        return None
    if old == now.text:
        return [first, last]
    return list(Versions(stripped_lines(old), _lines(now)).follow_range(first, last) or ())


@query
def _lines(file: File) -> list[str]:
    return stripped_lines(file.text)


def line_count_at(db: Snapshot, commit: str, path: str) -> int | None:
    """`commit` may be short, or unknown to this clone."""
    full_id = None if db.history.unavailable else db.history.commit_id(commit)
    text = db.history.text(db.history.object_at(full_id, path)) if full_id else None
    return None if text is None else Source.of(text).line_count
