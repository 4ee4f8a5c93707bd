"""The diaries that the roles of a session's runs keep, and whether each has been written in since the session began."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import Session, session, session_numbers
from mindlint.sessions.compacted import whole_blocks
from mindlint.sessions.runs import coverage_of, ledger_lines
from mindlint.sessions.templates import AGENTS_FOLDER
from mindlint.sessions.versions import changes_of
from mindlint.system.paths import base_name, parent_of, path_in
from mindlint.text.words import nfc

ROLE = "<role>"
_RESULT_NAME = "sub-?*.md"


class SilentRole(NamedTuple):
    result: str  # the path of its `sub-<role>*.md`
    role: str
    diary: str


def silent_roles(db: Snapshot, found: Session, diary_pattern: str) -> Iterator[SilentRole]:
    """Each result written in this session whose role has added nothing to its diary since the session began."""
    for result in _results(db, found):
        role = _role_of(db, base_name(result), diary_pattern)
        diary = diary_pattern.replace(ROLE, role)
        node = db.tree.find(diary)
        pages = db.tree.walk(node.path) if node and node.kind == "folder" else [diary]
        if _has_news(db, found, result) and not any(_has_news(db, found, page) for page in pages):
            yield SilentRole(result, role, diary)


def _results(db: Snapshot, found: Session) -> list[str]:
    """The results in the session's own folder, and in each run's that an E section or the ledger points at.

    The newest session also answers for any under a `runs` folder, where git can tell which of them are new.
    """
    pointed = set(coverage_of(db, found.number).paths)
    ledger = db.readable(db.settings.session_path("ledger"))
    is_current = not found.end_path and found.number == session_numbers(db)[-1]
    if is_current and _commit_at_start(db, found.number):
        pointed |= {path for path in db.tree.files if fnmatchcase(f"/{path}", f"*/runs/*{_RESULT_NAME}")}
    if is_current and ledger:
        pointed |= {path for _, runs in ledger_lines(db, ledger) for run in runs for path in run.paths}
    folders = {found.folder, *(path if db.tree.is_folder(path) else parent_of(path) for path in pointed)}
    return sorted(
        path_in(folder, name)
        for folder in folders
        for name in db.tree.names_in(folder)
        if fnmatchcase(name, _RESULT_NAME)
    )


def _role_of(db: Snapshot, file_name: str, diary_pattern: str) -> str:
    """The longest start of the name that has a diary or an agent file: `ctx-audit` for `sub-ctx-audit-open.md`."""
    name = file_name.removeprefix("sub-").removesuffix(".md")
    starts = [name, *(name[: end.start()] for end in reversed(list(re.finditer(r"(?<=.)[-_.0-9]", name))))]
    places = (diary_pattern, f"{AGENTS_FOLDER}/{ROLE}.md")
    return next((role for role in starts if any(db.tree.exists(place.replace(ROLE, role)) for place in places)), name)


def _has_news(db: Snapshot, found: Session, path: str) -> bool:
    """Whether the file has a line that it lacked when the session began."""
    file, start = db.readable(path), _commit_at_start(db, found.number)
    old = db.history.text(db.history.object_at(start, file.path)) if file and start else None
    lines = set(nfc(file.text).split("\n")) - set((old or "").split("\n")) if file else set()
    return any(line.strip() for line in lines)


@query
def _commit_at_start(db: Snapshot, number: str) -> str | None:
    """The commit in the oldest block's heading, or else the last one before the mind file. None if there was none."""
    for _, mind, block, _ in whole_blocks(db, number)[:1]:
        named = re.search(r"@ *`?([0-9a-f]{7,40})\b", block.heading.of(mind.text))
        if named and (commit := db.history.commit_id(named[1])):
            return commit
    changes = changes_of(db, session(db, number).mind_path)
    return f"{changes[0].commit}^" if changes else db.history.head
