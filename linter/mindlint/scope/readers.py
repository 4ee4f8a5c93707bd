"""Which harnesses read a file in this project: by the tables, by the project's settings, and through symlinks."""

from collections.abc import Iterator

from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match, harnesses, places_of, real_folder
from mindlint.harnesses.table import FrontMatter, Harness, Place
from mindlint.scope.harness_settings import values_of
from mindlint.scope.roles import skill_folder
from mindlint.scope.symlinks import spellings
from mindlint.system.paths import base_name, joined, path_in, upward


def is_in_use(db: Snapshot, harness: Harness) -> bool:
    return any(map(db.tree.exists, harness.signs))


@query
def readers_of(db: Snapshot, path: str) -> list[Match[Place]]:
    """The places from which a harness reads this real file, the most specific of each name first."""
    return [match for name in spellings(db, path) for match in readers_of_name(db, name)]


def loaders_of(db: Snapshot, path: str) -> list[Match[Place]]:
    """The readers that also find the file. A skill that lies too deep is still written for its folder's harness."""
    found = ((name, match) for name in spellings(db, path) for match in readers_of_name(db, name))
    return [match for name, match in found if not is_too_deep(db, name, match)]


def is_too_deep(db: Snapshot, name: str, match: Match[Place]) -> bool:
    """Whether a skill lies in a group's folder, where its harness looks only one folder down, and in no plugin."""
    if not match.row.one_level:
        return False
    folder = real_folder(match)
    group, *rest = name[len(folder) + 1 :].split("/")
    return len(rest) > 1 and not db.tree.exists(f"{folder}/{group}/.claude-plugin")


def front_matter_reader(db: Snapshot, path: str) -> tuple[Match[Place], FrontMatter] | None:
    """The first of the file's places that says what its front matter holds."""
    return next(((match, match.row.front_matter) for match in readers_of(db, path) if match.row.front_matter), None)


def readers_of_name(db: Snapshot, name: str) -> list[Match[Place]]:
    """The same for one name of a file. Instructions that are bundled in a skill are the skill's, and load with it."""
    folder, _, last = name.rpartition("/")
    renamed = [Match(harness, place, folder) for harness, place in _renamed_places(db).get(last, ())]
    return [
        match
        for match in (*places_of(name, db.tree.exists), *renamed)
        if not is_replaced(db, match.row, match.base)
        and not (match.row.kind == "instructions" and skill_folder(name, db.tree.exists))
    ]


def is_replaced(db: Snapshot, place: Place, base: str) -> bool:
    """Whether the harness loads another file instead of this place's."""
    folders = upward(base) if place.unless_above else [base]
    return any(db.tree.exists(path_in(folder, name)) for name in place.unless for folder in folders)


def places_in_force(db: Snapshot, harness: Harness) -> Iterator[Place]:
    """The table's places, each followed by one for every name that the project's settings add."""
    for place in harness.places:
        yield place
        yield from _with_other_names(db, place)


def _with_other_names(db: Snapshot, place: Place) -> Iterator[Place]:
    def names(given: list[str]) -> list[str]:
        return [name for name in given if name != place.glob and not set(name) & set("*/\\")]

    yield from (place._replace(glob=name) for name in names(values_of(db, place.more_names)))
    fallbacks = names(values_of(db, place.fallback_names))
    for index, name in enumerate(fallbacks):
        yield place._replace(glob=name, unless=(*place.unless, place.glob, *fallbacks[:index]))


@query
def _renamed_places(db: Snapshot) -> dict[str, list[tuple[Harness, Place]]]:
    by_name: dict[str, list[tuple[Harness, Place]]] = {}
    for harness in harnesses().values():
        for place in (place for place in harness.places if place.more_names or place.fallback_names):
            for renamed in _with_other_names(db, place):
                by_name.setdefault(renamed.glob, []).append((harness, renamed))
    return by_name


def is_renamed(db: Snapshot, path: str) -> bool:
    """Whether a harness's settings give its instructions this file's name."""
    return base_name(path) in _renamed_places(db)


def is_named_in_settings(db: Snapshot, path: str) -> bool:
    """Whether a harness loads the file because the project's settings tell it to."""
    return (is_renamed(db, path) and bool(readers_of_name(db, path))) or path in _all_listed_files(db)


@kept
def _all_listed_files(db: Snapshot) -> list[str]:
    return sorted(path for harness in harnesses().values() for path in listed_files(db, harness))


def listed_files(db: Snapshot, harness: Harness) -> list[str]:
    """The real files that the harness's settings list for loading, in their order."""
    names = (name for glob in values_of(db, harness.more_files) for name in _names_matching(db, glob))
    return list(dict.fromkeys(filter(None, map(db.tree.file_at, names))))


def _names_matching(db: Snapshot, glob: str) -> list[str]:
    if not set(glob) & set("*?[{"):
        return [path] if (path := joined("", glob)) else []
    from mindlint.scope.glob_matching import glob_matcher

    return list(filter(glob_matcher(glob), db.tree.files))
