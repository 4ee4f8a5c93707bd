"""Paths that miss a harness's place by a slip."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from mindlint.harnesses.registry import Exists, folder_of, harnesses, own_folders, places_of
from mindlint.harnesses.skills import SKILL_FILE
from mindlint.system.paths import base_name


class NearMiss(NamedTuple):
    meant: str  # the path that is loaded, which may exist too
    slip: Literal["name", "folder's name", "above its folder", "in the manifest's folder"]
    folder: str = ""  # the one that is wrong


def near_miss(path: str, exists: Exists) -> NearMiss | None:
    """How the path misses a loaded one, by its spelling or by one folder."""
    if _is_placed(path, exists):
        return None
    return next((guess for guess in _guesses(path) if _is_placed(guess.meant, exists)), None)


def _guesses(path: str) -> Iterator[NearMiss]:
    *folders, name = path.split("/")
    top = folders[0] if folders and folders[0] in own_folders() else ""
    if folders[-2:-1] == ["skills"] and name.lower() in ("skill.md", "skills.md"):
        yield NearMiss("/".join([*folders, SKILL_FILE]), "name")
    elif folders in ([], [top]):
        yield NearMiss("/".join([*folders, _instruction_names().get(name.lower().replace("_", "-"), name)]), "name")
        below = (folder for folder in _folders_for(name) if folder.startswith(f"{top}/"))
        yield from (NearMiss(f"{folder}/{name}", "above its folder", top) for folder in below)
    elif top:
        yield NearMiss("/".join([top, f"{folders[1]}s", *folders[2:], name]), "folder's name", f"{top}/{folders[1]}")
    for index, folder in enumerate(folders[:-1]):
        if _is_manifest_folder(folder):
            meant = "/".join([*folders[:index], *folders[index + 1 :], name])
            yield NearMiss(meant, "in the manifest's folder", "/".join(folders[: index + 1]))


def _is_manifest_folder(folder: str) -> bool:
    return folder.endswith("-plugin") and folder in own_folders()


def _is_placed(path: str, exists: Exists) -> bool:
    """A `SKILL.md` is a skill anywhere, so in a harness's own folder only that harness's places count."""
    parts = path.split("/")
    in_own_folder = parts[0] in own_folders() or any(map(_is_manifest_folder, parts))
    return any(match.row.glob[0] == "." or not in_own_folder for match in places_of(path, exists))


@cache
def _instruction_names() -> dict[str, str]:
    places = (place for harness in harnesses().values() for place in harness.places if place.kind == "instructions")
    return {name.lower(): name for name in (base_name(place.glob) for place in places)}


def _folders_for(name: str) -> Iterator[str]:
    """The folders whose files have an ending of their own that this name has, such as `.mdc`."""
    for harness in harnesses().values():
        for place in harness.places:
            if place.ending not in ("", ".md") and name.endswith(place.ending):
                yield folder_of(place)
