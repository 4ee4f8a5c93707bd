"""Every harness's table, and which of their places a path is in. The tables are imported on first need."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module

from mindlint.harnesses.glob_index import GlobIndex, Match, Row, anchor_of
from mindlint.harnesses.table import Config, Harness, Place
from mindlint.system.paths import parent_of, path_in

__all__ = [
    "Exists",
    "Match",
    "configs_of",
    "editor_patterns",
    "folder_of",
    "folders_holding",
    "harnesses",
    "index",
    "own_folders",
    "places_of",
    "real_folder",
]

Exists = Callable[[str], bool]


@cache
def harnesses() -> dict[str, Harness]:
    """By name, in its order."""
    names = os.listdir(os.path.join(os.path.dirname(__file__), "tables"))
    modules = (name.removesuffix(".py") for name in names if name.endswith(".py") and name[0] not in "_.")
    found: list[Harness] = [import_module(f"mindlint.harnesses.tables.{module}").HARNESS for module in modules]
    return {harness.name: harness for harness in sorted(found, key=lambda harness: harness.name)}


_PLACES = GlobIndex(lambda: [(harness, place) for harness in harnesses().values() for place in harness.places])
_CONFIGS = GlobIndex(lambda: [(harness, config) for harness in harnesses().values() for config in harness.configs])


def places_of(path: str, exists: Exists) -> list[Match[Place]]:
    """The places whose name and folder the file has, the most specific first."""
    return _signed(_PLACES.matching(path), exists)


def configs_of(path: str, exists: Exists) -> list[Match[Config]]:
    """The harnesses that parse this JSON or TOML file, the most specific first."""
    return _signed(_CONFIGS.matching(path), exists)


def folders_holding(path: str, exists: Exists) -> list[Match[Place]]:
    """The places in whose folder the file lies, whether or not a file of its name is loaded from there."""
    return _signed([match for match, _ in _PLACES.around(parent_of(path)) if folder_of(match.row)], exists)


def _signed(matches: list[Match[Row]], exists: Exists) -> list[Match[Row]]:
    """Those whose base holds the sign that they ask for, and each row at its nearest such base alone."""
    found: dict[int, Match[Row]] = {}
    for match in matches:
        signs = (path_in(match.base, sign) for sign in match.row.beside)
        if id(match.row) not in found and (not match.row.beside or any(map(exists, signs))):
            found[id(match.row)] = match
    return list(found.values())


def folder_of(place: Place) -> str:
    """The folder that a place has to itself, such as `.cursor/rules`. Empty if it names one file, or no folder."""
    folder, _, name = place.glob.rpartition("/")
    return folder.removesuffix("**").rstrip("/") if "*" in name or folder.endswith("**") else ""


def real_folder(match: Match[Place]) -> str:
    """The folder of the place that a file matched, from the root."""
    return f"{match.base}/{folder_of(match.row)}".strip("/")


@cache
def own_folders() -> frozenset[str]:
    """The dot folders that harnesses keep their files in."""
    return frozenset(glob.partition("/")[0] for glob in _globs() if glob[0] == "." and "/" in glob)


def editor_patterns() -> list[str]:
    """Globs, from any folder, for the files of the tables that are not named `*.md`."""
    globs = (glob for glob in _globs() if not glob.endswith(".md"))
    return sorted({"**/*.mdc" if glob.endswith(".mdc") else f"**/{glob}" for glob in globs})


def index() -> dict[str, list[str]]:
    """What `system.harness_index` reads."""
    places = [place for harness in harnesses().values() for place in harness.places]
    naming = [harness.more_files for harness in harnesses().values()]
    naming += [setting for place in places for setting in (place.more_names, place.fallback_names)]
    return {
        "folders": sorted(own_folders()),
        "anchors": sorted({anchor_of(glob).lower() for glob in _globs()}),
        "importers": sorted({anchor_of(place.glob).lower() for place in places if place.imports}),
        "naming-files": sorted({file for setting in naming if setting for file in setting.files}),
        "naming-keys": sorted({setting.key.rpartition(".")[2] for setting in naming if setting}),
    }


def _globs() -> Iterator[str]:
    for harness in harnesses().values():
        yield from (place.glob for place in harness.places)
        yield from (config.glob for config in harness.configs)
