"""Every harness's table, and which of their places a path is in. The tables are imported on first need."""

import os
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from typing import Generic, NamedTuple, TypeVar

from mindlint.harnesses.table import Config, Harness, Place, Setting

Exists = Callable[[str], bool]
Row = TypeVar("Row", Place, Config)


class Match(NamedTuple, Generic[Row]):
    harness: Harness
    row: Row
    base: str  # the folder at which the row's glob starts


@cache
def harnesses() -> dict[str, Harness]:
    """By name, in its order."""
    names = os.listdir(os.path.join(os.path.dirname(__file__), "tables"))
    modules = (name.removesuffix(".py") for name in names if name.endswith(".py") and name[0] not in "_.")
    found: list[Harness] = [import_module(f"mindlint.harnesses.tables.{module}").HARNESS for module in modules]
    return {harness.name: harness for harness in sorted(found, key=lambda harness: harness.name)}


def places_of(path: str, exists: Exists) -> list[Match[Place]]:
    """The places whose name and folder the file has, the most specific first."""
    return list(_matches(_place_index(), path, exists))


def configs_of(path: str, exists: Exists) -> list[Match[Config]]:
    """The harnesses that parse this JSON or TOML file, the most specific first."""
    return list(_matches(_config_index(), path, exists))


def folders_holding(path: str, exists: Exists) -> list[Match[Place]]:
    """The places in whose folder the file lies, whether or not a file of its name is loaded from there."""
    return list(_matches(_place_index(), path, exists, any_name=True))


def folder_of(place: Place) -> str:
    """The folder that a place has to itself, such as `.cursor/rules`. Empty if it names one file, or no folder."""
    folder, _, name = place.glob.rpartition("/")
    return folder.removesuffix("**").rstrip("/") if "*" in name or folder.endswith("**") else ""


@cache
def own_folders() -> frozenset[str]:
    """The dot folders that harnesses keep their files in."""
    return frozenset(glob.partition("/")[0] for glob in _globs() if glob[0] == "." and "/" in glob)


def editor_patterns() -> list[str]:
    """Globs, from any folder, for the files of the tables that are not named `*.md`."""
    globs = (glob for glob in _globs() if not glob.endswith(".md"))
    return sorted({"**/*.mdc" if glob.endswith(".mdc") else f"**/{glob}" for glob in globs})


def naming_settings() -> Iterator[Setting]:
    """The settings with which a project has further files loaded."""
    for harness in harnesses().values():
        of_places = (setting for place in harness.places for setting in (place.more_names, place.fallback_names))
        yield from filter(None, (harness.more_files, *of_places))


def _globs() -> Iterator[str]:
    for harness in harnesses().values():
        yield from (place.glob for place in harness.places)
        yield from (config.glob for config in harness.configs)


# Each row is filed under the first part of its glob that has no wildcard, so that most paths meet no row at all.
_Index = dict[str, list[tuple[Harness, Row]]]


def _indexed(rows: Callable[[Harness], Sequence[Row]]) -> _Index[Row]:
    index: _Index[Row] = {}
    for harness in harnesses().values():
        for row in rows(harness):
            index.setdefault(next(part for part in row.glob.split("/") if "*" not in part), []).append((harness, row))
    return index


@cache
def _place_index() -> _Index[Place]:
    return _indexed(lambda harness: harness.places)


@cache
def _config_index() -> _Index[Config]:
    return _indexed(lambda harness: harness.configs)


def _matches(index: _Index[Row], path: str, exists: Exists, *, any_name: bool = False) -> Iterator[Match[Row]]:
    parts = path.split("/")
    candidates = [entry for part in dict.fromkeys(parts) for entry in index.get(part, ())]
    for harness, row in sorted(candidates, key=lambda entry: _vagueness(entry[1])):
        glob = row.glob
        if any_name:
            if not isinstance(row, Place) or not (folder := folder_of(row)):
                continue
            glob = f"{folder}/**/*"
        for base in _bases(glob, parts):
            if not row.beside or any(exists(f"{base}/{sign}".lstrip("/")) for sign in row.beside):
                yield Match(harness, row, base)
                break


def _vagueness(row: Place | Config) -> tuple[bool, bool, int]:
    return row.glob[0] != ".", not row.beside, -row.glob.count("/")


def _bases(glob: str, parts: list[str]) -> Iterator[str]:
    """Each folder from which the glob matches the path, the nearest first."""
    head, recurses, name = glob.partition("**/")
    wanted = head.split("/")[:-1] if recurses else head.split("/")
    last_start = len(parts) - len(wanted) - bool(recurses)
    if last_start < 0 or (recurses and not fnmatchcase(parts[-1], name)):
        return
    for start in range(last_start, -1 if recurses else last_start - 1, -1):
        if not wanted and start < last_start and parts[start].startswith("."):
            return  # a dot folder is some harness's own, and no part of the plugin around it
        if all(map(fnmatchcase, parts[start : start + len(wanted)], wanted)):
            yield "/".join(parts[:start])
