"""Finding the rows whose globs a path matches, quickly enough for every file of a large project."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from mindlint.harnesses.table import Config, Harness, Place
from mindlint.system.paths import base_name

Row = TypeVar("Row", Place, Config)
_FOLDERS_REMEMBERED = 4096


class Match(NamedTuple, Generic[Row]):
    harness: Harness
    row: Row
    base: str  # the folder at which the row's glob starts


def anchor_of(glob: str) -> str:
    """The first part without a wildcard, which every matching path has too."""
    return next(part for part in glob.split("/") if "*" not in part)


class GlobIndex(Generic[Row]):
    """Each row is filed under its anchor, so that most paths meet no row at all."""

    def __init__(self, rows: Callable[[], list[tuple[Harness, Row]]]) -> None:
        self._rows: Callable[[], list[tuple[Harness, Row]]] = rows
        self.around: Callable[[str], list[tuple[Match[Row], bool]]] = lru_cache(_FOLDERS_REMEMBERED)(self._around)

    @cached_property
    def _by_anchor(self) -> dict[tuple[str, bool], list[tuple[Harness, Row]]]:
        """The flag says whether the anchor is the file's name."""
        index: dict[tuple[str, bool], list[tuple[Harness, Row]]] = {}
        for harness, row in self._rows():
            anchor = anchor_of(row.glob)
            index.setdefault((anchor, row.glob.removeprefix("**/") == anchor), []).append((harness, row))
        return index

    def matching(self, path: str) -> list[Match[Row]]:
        """The most specific row first, and each row's nearest base first."""
        folder, _, name = path.rpartition("/")
        found = [match for match, is_within in self.around(folder) if is_within and _has_name(match.row.glob, name)]
        for harness, row in self._by_anchor.get((name, True), ()):
            bases = [folder] if row.glob == name else _up_to_a_dot_folder(folder)
            found += [Match(harness, row, base) for base in bases]
        return sorted(found, key=_vagueness)

    def _around(self, folder: str) -> list[tuple[Match[Row], bool]]:
        """The rows whose folder is this one or above it, and whether each takes files from this one."""
        parts, found = folder.split("/"), []
        for start in reversed(range(len(parts))):
            for harness, row in self._by_anchor.get((parts[start], False), ()):
                wanted = row.glob.split("/")[:-1]
                recurses = wanted[-1] == "**"
                wanted, rest = wanted[:-1] if recurses else wanted, parts[start:]
                if len(rest) >= len(wanted) and all(map(fnmatchcase, rest, wanted)):
                    found.append((Match(harness, row, "/".join(parts[:start])), recurses or len(rest) == len(wanted)))
        return sorted(found, key=lambda entry: _vagueness(entry[0]))


def _has_name(glob: str, name: str) -> bool:
    wanted = base_name(glob)
    return name.endswith(wanted[1:]) if wanted[0] == "*" else name == wanted


def _up_to_a_dot_folder(folder: str) -> Iterator[str]:
    """The folder and those above it. A dot folder is some harness's own, and no part of the plugin around it."""
    yield folder
    while folder:
        folder, _, name = folder.rpartition("/")
        if name.startswith("."):
            return
        yield folder


def _vagueness(match: Match[Row]) -> tuple[bool, bool, int]:
    return match.row.glob[0] != ".", not match.row.beside, -match.row.glob.count("/")
