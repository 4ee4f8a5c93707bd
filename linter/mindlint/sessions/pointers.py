"""Resolving the pointers in a mind block's E section."""

from typing import Literal, NamedTuple

from mindlint.db.paths import joined
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.items import Item
from mindlint.markdown.path_text import has_extension
from mindlint.scope.session_layout import Session
from mindlint.sessions.mind import Mind
from mindlint.sessions.pointer_words import Candidate, candidates
from mindlint.text.span import Span


class Pointer(NamedTuple):
    span: Span
    state: Literal["exists", "pending", "broken", "unjudged"]
    path: str  # from the root


def pointers_of(db: Snapshot, session: Session, mind: Mind, item: Item) -> list[Pointer]:
    marked: list[Pointer] = []
    words: list[Pointer] = []
    for candidate in candidates(mind, item):
        if candidate.kind == "word" and marked:
            break
        if pointer := _as_pointer(db, session, candidate):
            (words if candidate.kind == "word" else marked).append(pointer)
    return marked or words


def _as_pointer(db: Snapshot, session: Session, candidate: Candidate) -> Pointer | None:
    path = candidate.path
    if not candidate.judged:
        is_meant = candidate.kind == "link" or "/" in path or has_extension(path)
        return Pointer(candidate.span, "unjudged", path) if is_meant else None
    in_root_folder = "/" in path and db.tree.is_folder(path.removeprefix("./").partition("/")[0])
    if candidate.kind == "code":
        shaped = path.endswith("/") or has_extension(path) or in_root_folder if "/" in path else path.endswith(".md")
        if not shaped:
            return None
    elif candidate.kind == "word" and "/" not in path and not path.endswith(".md"):
        return None
    pointer = _resolve(db, session, candidate)
    if pointer.state == "exists" or candidate.kind == "link":
        return pointer
    if candidate.kind == "word":
        return pointer if in_root_folder else None
    return pointer if " " not in path or (in_root_folder and " -" not in path) else None  # else it is a command


def _resolve(db: Snapshot, session: Session, candidate: Candidate) -> Pointer:
    tree, written = db.tree, candidate.path
    paths = [path for base in ("", session.folder) if (path := joined(base, written)) is not None]
    if not paths:
        return Pointer(candidate.span, "unjudged", written)
    found = next((node.path for path in paths if (node := tree.find(path))), None)
    if found is None and "/" in written:
        found = next(iter(tree.ending_with(paths[0])), None)
    if found is not None:
        return Pointer(candidate.span, "exists", found)
    # A bare name is most likely awaited in the session's own folder.
    waiting = [path for path in reversed(paths) if tree.is_folder(path.rpartition("/")[0])]
    parent, _, name = paths[0].rpartition("/")
    waiting = waiting or [f"{folder}/{name}" for folder in tree.ending_with(parent) if tree.is_folder(folder)]
    return Pointer(candidate.span, "pending", waiting[0]) if waiting else Pointer(candidate.span, "broken", paths[0])
