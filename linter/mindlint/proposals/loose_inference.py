"""Finding the pack in a file or folder that the user names. That it is a pack is given, so any numbering will do."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from mindlint.config.globs import literal_glob
from mindlint.config.tables import PackTable, UnitKind
from mindlint.db.file import File
from mindlint.errors import LimitError
from mindlint.packs.units import Unit, UnitReader
from mindlint.proposals.inference import (
    COMMON,
    FEWEST_UNITS,
    HEADINGS,
    ID,
    NUMERALS,
    USUAL,
    Candidate,
    candidate_of,
    folder_glob,
    id_pattern,
    is_index_name,
    shared_fields,
)

_NUMBER = r"[0-9]+(?:\.[0-9]+)*[a-z]?"
_WORD_AND_NUMBER = (
    rf"\u7b2c ?(?:[0-9]+|[{NUMERALS}]+) ?\p{{Han}}|\p{{Han}}{{1,4}}? ?(?:{_NUMBER}|[{NUMERALS}]+)"
    rf"|\p{{L}}+(?: \p{{Ll}}+)?[ _-]?#?{_NUMBER}"
)


class _Shape(NamedTuple):
    id: str | None
    kinds: tuple[UnitKind, ...]
    fewest_fields: int  # the less an id looks like one, the more the fields must show


_SHAPES = (
    _Shape(ID, (*HEADINGS, "heading", "file", "task"), 0),  # T001
    _Shape(ID, ("item",), 1),
    _Shape(_WORD_AND_NUMBER, (*HEADINGS, "heading", "file", "task"), 1),  # Task 1
    _Shape(_NUMBER, ("file", *HEADINGS), 2),  # 01
    _Shape(None, ("file",), 2),
)


def loose_pack(files: list[File], *, is_folder: bool) -> Candidate | None:
    """The pack in one file, or in the files of one folder: the most units of the most telling shape."""
    glob = folder_glob(files[0].folder) if is_folder else literal_glob(files[0].path)
    members = [file for file in files if not (is_folder and is_index_name(file.name))]
    for shape in _SHAPES:
        if found := list(_candidates(shape, glob, members)):
            best = max(found, key=lambda candidate: (bool(candidate.table.fields), len(candidate.units)))
            if not shape.id:
                best.table.files += [f"!{literal_glob(file.path)}" for file in files if file not in best.files]
            return best
    return None


def _candidates(shape: _Shape, glob: str, files: list[File]) -> Iterator[Candidate]:
    for kind in shape.kinds:
        table = PackTable(unit=kind, id=shape.id)
        units = _alike(shape, list(_units(UnitReader(table), files)))
        if len({unit.file for unit in units}) <= COMMON * len(files):
            continue
        if kind == "heading" and any(a.span.start < b.span.start < a.span.end for a, b in _neighbours(units)):
            continue  # the inner ones are steps of a unit
        if len({unit.id for unit in units}) < USUAL * len(units):
            table.ids = "per-file"
        if found := candidate_of(table, glob, units, shape.fewest_fields):
            yield found


def _neighbours(units: list[Unit]) -> Iterator[tuple[Unit, Unit]]:
    return ((first, second) for first, second in pairwise(units) if first.file is second.file)


def _units(reader: UnitReader, files: list[File]) -> Iterator[Unit]:
    for file in files:
        with suppress(LimitError):
            yield from reader.units(file)


def _alike(shape: _Shape, units: list[Unit]) -> list[Unit]:
    """Leaves out what only looks like a unit: "Python 3" among "Task 1" and "Task 2", or a file of another shape."""
    if len(units) < FEWEST_UNITS or shape.id == ID:
        return units
    if not shape.id:
        fields = shared_fields(units, COMMON)
        return [unit for unit in units if sum(bool(unit.called(name)) for name in fields) > COMMON * len(fields)]
    word_of = {unit.id: id_pattern({unit.id}).partition("\\d")[0] for unit in units}
    ((word, _),) = Counter(word_of[unit.id] for unit in units).most_common(1)
    return [unit for unit in units if word_of[unit.id] == word]
