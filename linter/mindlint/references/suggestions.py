"""What a missing path was probably meant to be."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.query import observed, query
from mindlint.db.snapshot import Snapshot
from mindlint.references.resolver import is_common_name
from mindlint.references.successors import successor, what_became_of
from mindlint.scope.roles import skill_folder
from mindlint.system.paths import base_name, path_in
from mindlint.text.words import nfc, one_slip_apart

_SHORTEST_STEM = 4


class Suggestion(NamedTuple):
    advice: str
    path: str | None = None
    proven: bool = False  # nothing else can have been meant


def likely_meant(db: Snapshot, path: str) -> Suggestion | None:
    """The best account of a missing path: another spelling, what git did with it, or a file of much the same name."""
    path = nfc(path)
    if (real := spelled_otherwise(db, path)) and real.lower() == path.lower():
        return misspelling(path, real)
    if has_history(db) and (recorded := from_history(db, path)):
        return recorded
    near = real or nearly_named(db, path) or _namesake(db, path)
    return misspelling(path, near) if near else None


@observed()
def has_history(db: Snapshot) -> bool:
    """Whether git can be asked for advice. A rule that asks only this still counts as run in full without history."""
    return not db.history.unavailable


def from_history(db: Snapshot, path: str) -> Suggestion | None:
    advice = what_became_of(db, path)
    return Suggestion(advice, *(successor(db, path) or ())) if advice else None


def misspelling(path: str, real: str) -> Suggestion:
    if real.lower() == path.lower():
        return Suggestion(f"it differs only in letter case from {real}", real, proven=True)
    return Suggestion(f"did you mean {real}?", real)


@query
def spelled_otherwise(db: Snapshot, path: str) -> str | None:
    """The real path that differs from this one only by letter case, or by `-` for `_`."""
    real = ""
    for part in path.split("/"):
        names = _by_loose_name(db, real).get(_loose(part))
        if not names:
            return None
        real = path_in(real, part if part in names else names[0])
    return real if db.tree.exists(real) else None


def _loose(name: str) -> str:
    return name.lower().replace("_", "-")


@query
def _by_loose_name(db: Snapshot, folder: str) -> dict[str, list[str]]:
    by_name: dict[str, list[str]] = {}
    for name in db.tree.names_in(folder):
        by_name.setdefault(_loose(name), []).append(name)
    return by_name


@query
def nearly_named(db: Snapshot, path: str) -> str | None:
    """A file in the same folder whose stem is one slip away. Another first letter makes another word."""
    folder, _, name = path.rpartition("/")
    stem, dot, extension = name.partition(".")
    if len(stem) < _SHORTEST_STEM or not db.tree.is_folder(folder):
        return None
    lengths = range(max(len(stem) - 1, _SHORTEST_STEM), len(stem) + 2)
    indexes = [_by_shortened_stem(db, folder, dot + extension, length) for length in lengths]
    others = {other for index in indexes for short in _shortened(stem) for other in index.get(short, ())}
    near = min((other for other in others if other[0] == stem[0] and one_slip_apart(stem, other)), default=None)
    return near and f"{folder}/{near}{dot}{extension}".lstrip("/")


def _shortened(stem: str) -> Iterator[str]:
    """The stem, and each form of it that lacks one letter. Two stems that are a slip apart share one of these."""
    yield stem
    yield from (stem[:index] + stem[index + 1 :] for index, letter in enumerate(stem) if not letter.isdigit())


@query
def _stems(db: Snapshot, folder: str) -> dict[tuple[str, int], list[str]]:
    """The stems of a folder's names, by their extension and their length."""
    found: dict[tuple[str, int], list[str]] = {}
    for stem, dot, extension in (name.partition(".") for name in db.tree.names_in(folder)):
        found.setdefault((dot + extension, len(stem)), []).append(stem)
    return found


@query
def _by_shortened_stem(db: Snapshot, folder: str, extension: str, length: int) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for stem in _stems(db, folder).get((extension, length), ()):
        for short in _shortened(stem):
            index.setdefault(short, []).append(stem)
    return index


def _namesake(db: Snapshot, path: str) -> str | None:
    """The project's one file of this name, unless any project has one or it is part of another skill."""
    name = base_name(path)
    namesakes = db.tree.ending_with(name)
    if len(namesakes) != 1 or is_common_name(name):
        return None
    return (
        namesakes[0]
        if skill_folder(namesakes[0], db.tree.exists) in (None, skill_folder(path, db.tree.exists))
        else None
    )
