"""Resolving the pointers in a mind block's E section."""

import re
from typing import Literal, NamedTuple

from mindlint.db.snapshot import Snapshot
from mindlint.markdown.items import Item
from mindlint.markdown.marks import ARROW
from mindlint.markdown.path_text import has_extension
from mindlint.scope.session_layout import Session
from mindlint.sessions.mind import Mind
from mindlint.sessions.pointer_words import Candidate, CandidateKind, candidates
from mindlint.system.paths import joined, parent_of
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import known_words

_ARROW_TO_PATH = lazy(rf"{ARROW}[\s`*_(]*(?:\[[^\]\n]{{0,200}}\]\()?")  # with the markup that opens a path
PointerState = Literal["exists", "pending", "broken", "unjudged"]


class Pointer(NamedTuple):
    span: Span
    state: PointerState
    path: str  # from the root
    kind: CandidateKind

    @property
    def is_dead(self) -> bool:
        return self.state in ("pending", "broken")


def pointers_of(db: Snapshot, session: Session, mind: Mind, item: Item) -> list[Pointer]:
    """An E item's links and code spans that are paths, or else its bare words that are.

    A verdict may name a file that is gone, such as one that the run deleted. That is no pointer.
    """
    marked: list[Pointer] = []
    words: list[Pointer] = []
    for candidate in candidates(mind, item):
        if candidate.kind == "word" and marked and not any(pointer.is_dead for pointer in marked):
            break
        if pointer := _as_pointer(db, session, candidate):
            (words if candidate.kind == "word" else marked).append(pointer)
    if not any(pointer.is_dead for pointer in marked or words):
        return marked or words
    found = [*marked, *(word for word in words if word.state == "exists")] if marked else words
    verdict = _dead_in_verdict(db, mind, item, found)
    return [pointer for pointer in found if pointer not in verdict]


def _dead_in_verdict(db: Snapshot, mind: Mind, item: Item, pointers: list[Pointer]) -> set[Pointer]:
    """Those that stand before the arrow to another pointer, or that are gone while another is good."""
    last_start = max(pointer.span.start for pointer in pointers)
    arrows = list(_ARROW_TO_PATH.finditer(mind.text, item.span.start, last_start))
    led_to = {arrow.end() for arrow in arrows}
    has_good = any(pointer.state == "exists" for pointer in pointers)

    def is_gone(pointer: Pointer) -> bool:
        """By git's word, or by the verdict's: a run may delete a file that was never committed."""
        clause = re.split("[|;,:`]", Span(item.span.start, pointer.span.start).of(mind.text).rstrip("`"))[-1]
        return bool(known_words("removal").first(clause) or db.history.deletion(pointer.path))

    return {
        pointer
        for pointer in pointers
        if pointer.is_dead
        and pointer.span.start not in led_to
        and ((arrows and pointer.span.end <= arrows[-1].start()) or (has_good and is_gone(pointer)))
    }


def _as_pointer(db: Snapshot, session: Session, candidate: Candidate) -> Pointer | None:
    path = candidate.path
    if not candidate.judged:
        is_meant = candidate.kind == "link" or "/" in path or has_extension(path)
        return Pointer(candidate.span, "unjudged", path, candidate.kind) if is_meant else None
    in_root_folder = "/" in path and db.tree.is_folder(path.removeprefix("./").partition("/")[0])
    if candidate.kind == "code":
        shaped = path.endswith("/") or has_extension(path) or in_root_folder if "/" in path else path.endswith(".md")
        if not shaped:
            return None
    elif candidate.kind == "word" and "/" not in path and not path.endswith(".md"):
        return None
    pointer = Pointer(candidate.span, *_resolve(db, session, path), candidate.kind)
    if pointer.state == "exists" or candidate.kind == "link":
        return pointer
    if candidate.kind == "word":
        return pointer if in_root_folder else None
    return pointer if " " not in path or (in_root_folder and " -" not in path) else None  # else it is a command


def _resolve(db: Snapshot, session: Session, written: str) -> tuple[PointerState, str]:
    """Tries the path from the root, from the session's folder, and as the tail of a longer one."""
    tree = db.tree
    paths = [path for base in ("", session.folder) if (path := joined(base, written)) is not None]
    if not paths:
        return "unjudged", written
    found = next((node.path for path in paths if (node := tree.find(path))), None)
    if found is None and "/" in written:
        found = next(iter(tree.ending_with(paths[0])), None)
    if found is not None:
        return "exists", found
    # A bare name is most likely awaited in the session's own folder.
    waiting = [path for path in reversed(paths) if tree.is_folder(parent_of(path))]
    parent, _, name = paths[0].rpartition("/")
    waiting = waiting or [f"{folder}/{name}" for folder in tree.ending_with(parent) if tree.is_folder(folder)]
    return ("pending", waiting[0]) if waiting else ("broken", paths[0])
