"""Paths that miss a harness's place by a slip."""

from functools import cache

from mindlint.harnesses.registry import Exists, harnesses, own_folders, places_of
from mindlint.harnesses.skills import SKILL_FILE


def meant_path(path: str, exists: Exists) -> str | None:
    """The loaded path that this one misses by letter case or by an `s`. That path may exist too."""
    *folders, name = path.split("/")
    if folders[-2:-1] == ["skills"] and name.lower() in ("skill.md", "skills.md"):
        name = SKILL_FILE
    elif not folders or (len(folders) == 1 and folders[0] in own_folders()):
        name = _instruction_names().get(name.lower(), name)
    elif folders[0] in own_folders():
        folders[1] += "s"
    meant = "/".join([*folders, name])
    return meant if meant != path and _is_placed(meant, exists) and not _is_placed(path, exists) else None


def _is_placed(path: str, exists: Exists) -> bool:
    """A `SKILL.md` is a skill anywhere, so in a harness's own folder only that harness's places count."""
    in_own_folder = path.partition("/")[0] in own_folders()
    return any(match.row.glob[0] == "." or not in_own_folder for match in places_of(path, exists))


@cache
def _instruction_names() -> dict[str, str]:
    places = (place for harness in harnesses().values() for place in harness.places if place.kind == "instructions")
    return {name.lower(): name for name in (place.glob.rpartition("/")[2] for place in places)}
