"""The small files that mark a session's pauses, resumes and close."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import product
from typing import NamedTuple

from mindlint.db.snapshot import Snapshot
from mindlint.errors import StateError
from mindlint.scope.session_layout import Session
from mindlint.sessions.mind import Mind
from mindlint.sessions.new_blocks import now
from mindlint.text.lazy import lazy
from mindlint.text.words import Words, word_lists

_RESUME_NAME = "_tiep-*.md"
_WILDCARDS = lazy(r"(?:[*?]|\[[^\]]+\])+")


class Marker(NamedTuple):
    path: str
    text: str


def next_pause_path(db: Snapshot, session: Session) -> str | None:
    """Where the next pause's marker goes. None if the config's names leave no room for one more."""
    patterns = [pattern.replace("<N>", session.number) for pattern in db.settings.session_names("pause")]
    return next((path for pattern in patterns for path in _free_paths(db, session, pattern, session.pauses + 1)), None)


def new_pause_marker(db: Snapshot, session: Session, block_number: int) -> Marker:
    """The marker for the next pause. It names its block, so that a pause that was cut short can be told."""
    if not (path := next_pause_path(db, session)):
        raise StateError(db.settings.path or "", "[session], key `pause`: it needs a `*` where the number goes")
    return Marker(path, f"ts: {now()}\nblock: MIND-{block_number}\n")


def new_resume_marker(db: Snapshot, session: Session) -> Marker:
    resumes = sum(fnmatchcase(name, _RESUME_NAME) for name in db.tree.names_in(session.folder))
    return Marker(next(_free_paths(db, session, _RESUME_NAME, resumes + 1)), f"ts: {now()}\n")


def end_marker(db: Snapshot, session: Session, blocks: int) -> Marker:
    name = db.settings.session_path("end", session.number).replace("*", "")
    return Marker(f"{session.folder}/{name}", f"ts: {now()}\nmarkers: _pause={session.pauses} mind-blocks={blocks}\n")


def _free_paths(db: Snapshot, session: Session, pattern: str, first: int) -> Iterator[str]:
    """The pattern with each unused number from `first` on in place of its wildcards, padded where it asks for that."""
    taken = set(db.tree.names_in(session.folder))
    for number, width in product(range(first, first + len(taken) + 1), (1, 2, 3)):
        name = _WILDCARDS.sub(f"{number:0{width}}", pattern, count=1).replace("*", "")
        if fnmatchcase(name, pattern) and name not in taken and (width == 1 or "*" not in pattern):
            yield f"{session.folder}/{name}"


def awaited_block(db: Snapshot, marker_path: str) -> int | None:
    """The number of the block that a marker was written for. One written by hand names none."""
    file = db.readable(marker_path)
    named = re.search(r"(?m)^block: MIND-([0-9]{1,9})$", file.text) if file else None
    return int(named[1]) if named else None


def pause_without_block(db: Snapshot, session: Session, mind: Mind) -> str | None:
    """The newest marker, if its block was never added: the writer was killed, or the draft was refused."""
    if not session.pauses or len(mind.blocks) != session.pauses:
        return session.pause_paths[-1] if len(mind.blocks) < session.pauses else None
    newest = session.pause_paths[-1]
    if (number := awaited_block(db, newest)) is not None:
        return None if number in mind.by_number else newest
    joined_late = Words(word_lists()["joined-late"].values()).first(mind.blocks[0].span.of(mind.text))
    return None if joined_late else newest
