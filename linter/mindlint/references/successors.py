"""Where a deleted file or folder is now."""

from collections import Counter
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.history import UNCOMMITTED
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import has_extension, starting_with
from mindlint.references.dating import existed, existed_before, text_before, when
from mindlint.references.line_changes import stripped_lines
from mindlint.references.resolver import is_common_name
from mindlint.system.paths import base_name, path_in
from mindlint.text.words import nfc

_MOST_MOVES = 10
_MOST_NEW_FILES = 50  # that one missing file is compared with
_FOLDER_SAMPLE = 12
_RENAME_SIMILARITY = 0.5  # as in git


class Successor(NamedTuple):
    path: str
    proven: bool  # it was renamed; else it only took the old one's name or place


@query
def successor(db: Snapshot, path: str) -> Successor | None:
    current, proven = path, True
    for _ in range(_MOST_MOVES):
        if not (moved := renamed_to(db, current)):
            break
        proven = proven and not _was_merged(db, current, moved)
        if db.tree.exists(current := moved):
            return Successor(current, proven)
    commit = db.history.deletion(current)
    heir = _heir(db, commit, current) if commit else None
    return Successor(heir, proven=False) if heir else None


def _was_merged(db: Snapshot, old: str, new: str) -> bool:
    """Whether a folder was emptied into one that was there already, and so may be for something else."""
    commit = db.history.deletion(old)
    return commit is not None and not has_extension(old) and existed_before(db, commit, new)


def what_became_of(db: Snapshot, path: str) -> str | None:
    """What git knows of a missing path, in words."""
    commit = db.history.deletion(nfc(path))
    if not commit:
        return None
    now = successor(db, nfc(path))
    if now and now.proven:
        return f"it moved to {now.path}{when(commit)}"
    return f"it was deleted{when(commit)}" + (f"; {now.path} may have taken its place" if now else "")


def _heir(db: Snapshot, commit: str, path: str) -> str | None:
    """The one file of that name, or of that stem and folder, if it came with the deletion or has much the same text."""
    folder, _, name = path.rpartition("/")
    stem = name.rpartition(".")[0]
    if not stem:
        return None
    siblings = [path_in(folder, other) for other in _names_by_stem(db, folder).get(stem, [])]
    namesakes = db.tree.ending_with(name)
    for found in (siblings, namesakes):
        if len(found) != 1:
            continue
        (other,) = found
        is_new = not existed_before(db, commit, other) and (commit == UNCOMMITTED or existed(db, commit, other))
        if is_new and (found is siblings or not is_common_name(name)):
            return other
        if (now := db.readable(other)) and _similarity(
            _weights(text_before(db, commit, path)), now
        ) >= _RENAME_SIMILARITY:
            return other
    return None


@query
def _names_by_stem(db: Snapshot, folder: str) -> dict[str, list[str]]:
    by_stem: dict[str, list[str]] = {}
    for name in db.tree.names_in(folder):
        by_stem.setdefault(name.rpartition(".")[0] or name, []).append(name)
    return by_stem


def renamed_to(db: Snapshot, path: str) -> str | None:
    """The path's next name. A folder has one if most of its files went, each to its own place, under one new folder."""
    if not (commit := db.history.deletion(path)):
        return None
    renames, old_paths = _renames(db, commit)
    if path in renames:
        return renames[path]
    if moved := starting_with(old_paths, f"{path}/"):
        return _common_move(path, {old: renames[old] for old in moved}, db.history.files_deleted_with(path))
    if commit != UNCOMMITTED:
        return None
    if not (files := starting_with(_committed_files(db), f"{path}/")[:_FOLDER_SAMPLE]):
        return _unstaged_rename(db, path)
    return _common_move(path, {old: new for old in files if (new := _unstaged_rename(db, old))}, len(files))


def _common_move(folder: str, renames: dict[str, str], file_count: int) -> str | None:
    moves = [(old[len(folder) :], new) for old, new in renames.items()]
    folders = {new.removesuffix(tail) if new.endswith(tail) else None for tail, new in moves}
    return folders.pop() if len(folders) == 1 and 2 * len(moves) > file_count else None


@query
def _renames(db: Snapshot, commit: str) -> tuple[dict[str, str], list[str]]:
    renames = db.history.renames(commit)
    return renames, sorted(renames)


@query
def _committed_files(db: Snapshot) -> list[str]:
    return sorted(db.history.committed_files())


@query
def _new_files(db: Snapshot) -> dict[str, list[str]]:
    """The files that no commit has yet, under their names and under their extensions."""
    committed = set(_committed_files(db))
    found: dict[str, list[str]] = {}
    for path in db.tree.files:
        if nfc(path) not in committed:
            for key in _name_and_extension(nfc(path)):
                found.setdefault(key, []).append(path)
    return found


def _name_and_extension(path: str) -> tuple[str, str]:
    name = base_name(path)
    return name, "*." + name.rpartition(".")[2]


@query
def _unstaged_rename(db: Snapshot, path: str) -> str | None:
    """The rename that git will see once the change is staged. Git itself may not read the working tree."""
    old = _weights(text_before(db, UNCOMMITTED, path))
    for key in _name_and_extension(path):
        candidates = filter(None, map(db.readable, _new_files(db).get(key, [])[:_MOST_NEW_FILES]))
        ranked = [(_similarity(old, new), _shared_ending(path, new.path), new.path) for new in candidates]
        if ranked and max(ranked)[0] >= _RENAME_SIMILARITY:
            return nfc(max(ranked)[2])
    return None


def _shared_ending(old: str, new: str) -> int:
    return sum(a == b for a, b in zip(old.split("/")[::-1], new.split("/")[::-1], strict=False))


def _weights(text: str) -> Counter[str]:
    """How many characters of a text each of its lines accounts for."""
    return Counter({line: count * len(line) for line, count in Counter(stripped_lines(text)).items()})


@query
def _weights_of(file: File) -> Counter[str]:
    return _weights(nfc(file.text))


def _similarity(old: Counter[str], file: File) -> float:
    new = _weights_of(file)
    return (old & new).total() / max(old.total(), new.total(), 1)
