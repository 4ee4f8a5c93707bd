"""Finding the packs in a repository, for `mindlint init`. It is strict: loose inference finds mostly junk."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from mindlint.config.globs import literal_glob
from mindlint.config.tables import PackTable, UnitKind
from mindlint.db.file import File
from mindlint.errors import LimitError
from mindlint.packs.marks import unit_mark
from mindlint.packs.units import Unit, UnitReader
from mindlint.system.paths import base_name, parent_of
from mindlint.text.words import bare, caseless, word_lists

# A whole first word of capitals and digits: P3, F3a, M8-2b, PATH-01; not `Step 1`.
ID = r"[A-Z]+(?:-[A-Z]+)*-?[0-9]+(?:\.[0-9]+)*[a-z]?(?:-(?:[A-Z]?[0-9]+[a-z]?|[A-Z](?![A-Za-z])))*"
NUMERALS = "\u4e00\u4e8c\u4e09\u56db\u4e94\u516d\u4e03\u516b\u4e5d\u5341"  # Chinese, one to ten
HEADINGS: tuple[UnitKind, ...] = ("h1", "h2", "h3", "h4", "h5", "h6")
_KINDS: tuple[UnitKind, ...] = (*HEADINGS, "file")
FEWEST_UNITS, _FEWEST_FIELDS = 3, 2
USUAL, COMMON = 0.8, 0.5  # shares of a pack's units
_LONGEST_LABEL = 40


class Candidate(NamedTuple):
    """Sibling headings or files that open with ids and share their fields."""

    table: PackTable
    units: list[Unit]
    common_fields: list[str]  # those that only half of the units have

    @property
    def files(self) -> list[File]:
        return list(dict.fromkeys(unit.file for unit in self.units))


def find_packs(files: list[File]) -> list[Candidate]:
    """Each table has `name`, `files`, `unit`, `id` and `fields`. A file is in one pack at most."""
    candidates = [found for kind in _KINDS for found in _candidates(kind, files)]
    with_id: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        for unit in candidate.units:
            with_id.setdefault(unit.id, []).append(candidate)
    packs, taken = [], set[File]()
    for candidate in candidates:
        rivals = {id(other): other for unit in candidate.units[:FEWEST_UNITS] for other in with_id[unit.id]}
        if taken.isdisjoint(candidate.files) and not any(_only_mentions(candidate, other) for other in rivals.values()):
            taken.update(candidate.files)
            packs.append(candidate)
    return packs


def field_names(unit: Unit) -> dict[str, str]:
    """The names of a unit's own fields, by their caseless form. "Step 2" is a part of it, and no field."""
    names = (field.name for field in unit.own_fields())
    return {caseless(name): name for name in names if len(name) <= _LONGEST_LABEL and not name[-1].isdigit()}


def shared_fields(units: list[Unit], share: float) -> list[str]:
    """The fields that at least this share of the units have, in the order in which they first turn up."""
    names = [field_names(unit) for unit in units]
    counts = Counter(key for own in names for key in own)
    spellings = {key: name for own in reversed(names) for key, name in own.items()}
    fewest = share * len(units)
    likely = (spellings[key] for key, count in counts.items() if 2 * count >= fewest)
    # The rules find a field that is nested under another too.
    return [name for name in likely if sum(bool(unit.called(name)) for unit in units) >= fewest]


def folder_glob(folder: str) -> str:
    return f"{literal_glob(folder).lstrip('/')}/*.md"


def is_index_name(name: str) -> bool:
    return bare(name.rpartition(".")[0]) in word_lists()["index-names"]


def _candidates(kind: UnitKind, files: list[File]) -> Iterator[Candidate]:
    reader = UnitReader(PackTable(unit=kind, id=ID))
    by_folder: dict[str, dict[File, list[Unit]]] = {}
    for file in files:
        with suppress(LimitError):
            if units := reader.units(file):
                by_folder.setdefault(file.folder, {})[file] = units
    for folder, held in by_folder.items():
        siblings = _fullest_of_each_id([unit for units in held.values() if len(units) < FEWEST_UNITS for unit in units])
        if pack := candidate_of(reader.table, folder_glob(folder), siblings):
            held = _outsiders(pack, held)
            pack.table.files += [f"!{literal_glob(file.path)}" for file in held]
            yield pack
        for file, units in held.items():
            if plan := candidate_of(reader.table, literal_glob(file.path), units):
                yield plan


def _fullest_of_each_id(units: list[Unit]) -> list[Unit]:
    """A report or a note may have a unit's id too, but has fewer of the fields that the others have."""
    counts = Counter(key for unit in units for key in field_names(unit))
    ranked = sorted(units, key=lambda unit: -sum(counts[key] for key in field_names(unit)))
    fullest = {unit.id: unit for unit in reversed(ranked)}
    return [unit for unit in units if fullest[unit.id] is unit]


def _outsiders(pack: Candidate, held: dict[File, list[Unit]]) -> dict[File, list[Unit]]:
    """The files in a pack's folder whose headings would be taken for its units, though they are of another shape."""
    required, members = shared_fields(pack.units, USUAL), set(pack.files)
    ids = {unit.id for unit in pack.units}

    def is_outside(units: list[Unit]) -> bool:
        share = sum(bool(unit.called(name)) for unit in units for name in required) / (len(units) * len(required) or 1)
        if len(units) < FEWEST_UNITS:
            return 0 < share <= COMMON  # with none of the fields it is a mention, which needs no excluding
        return share <= COMMON or sum(unit.id in ids for unit in units) >= COMMON * len(units)

    return {file: units for file, units in held.items() if file not in members and is_outside(units)}


def candidate_of(
    like: PackTable, glob: str, units: list[Unit], fewest_fields: int = _FEWEST_FIELDS
) -> Candidate | None:
    """None if the units are too few, repeat their ids, or share too few fields."""
    ids = {unit.id for unit in units}
    distinct = {(unit.file, unit.id) for unit in units} if like.ids == "per-file" else ids
    if len(ids) < FEWEST_UNITS or len(distinct) < USUAL * len(units):
        return None
    left = [unit for unit in units if not unit_mark(word_lists()["done-marks"], unit)]
    models = left if len(left) >= FEWEST_UNITS - 1 else units  # what is done may have been cut down to a line
    usual = shared_fields(models, USUAL)
    if len(usual) < fewest_fields:
        return None
    name = base_name(glob.removesuffix("/*.md")).removesuffix(".md").replace("\\", "") or "pack"
    table = replace(like, name=name, files=[glob], id=like.id and id_pattern(ids), fields=[*usual])
    return Candidate(table, units, [name for name in shared_fields(models, COMMON) if name not in usual])


def id_pattern(ids: set[str]) -> str:
    """A pattern for these ids, and for those with other numbers."""

    def general(name: str) -> str:
        pattern = re.sub(r"[0-9]+", r"\\d+", re.sub(r"(?<=[0-9])[a-z]", "", name).replace(".", r"\."))
        pattern = f"{pattern}[a-z]?" if pattern.endswith("+") else pattern
        return re.sub(f"[{NUMERALS}]+", f"[{NUMERALS}]+", pattern)

    lengths = {len(name) if name.isdecimal() else 0 for name in ids}
    if len(lengths) == 1 and (length := lengths.pop()) > 1:  # `\d+` would take every number in the text for an id
        return rf"\d{{{length}}}"
    return "|".join(sorted(set(map(general, ids))))


def _only_mentions(candidate: Candidate, other: Candidate) -> bool:
    """Whether one file, such as a table of contents or a running order, only goes through another pack's units."""
    (file, *more), theirs = candidate.files, {unit.id: unit for unit in other.units}
    pairs = [(unit, theirs[unit.id]) for unit in candidate.units if unit.id in theirs]
    if more or file in other.files or len(pairs) < COMMON * len(candidate.units):
        return False
    if len(other.files) > 1 and file.folder in (folder := other.files[0].folder, parent_of(folder)):
        return True
    is_shorter = sum(_size(ours) - _size(real) for ours, real in pairs) < 0
    alike = sum(_title(ours) == _title(real) or real.file.name in ours.span.of(file.text) for ours, real in pairs)
    return is_shorter and alike >= COMMON * len(pairs)


def _size(unit: Unit) -> int:
    return unit.span.end - unit.span.start


def _title(unit: Unit) -> str:
    return bare(unit.title.of(unit.file.text))
