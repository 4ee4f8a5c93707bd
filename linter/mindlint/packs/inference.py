"""Finding the packs in a repository, for `mindlint init`. It is strict: loose inference finds mostly junk."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mindlint.config.tables import PackTable
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.packs.fields import Field
from mindlint.packs.pack import Pack
from mindlint.packs.units import Unit, UnitReader
from mindlint.text.words import caseless, nfc, word_lists

# A whole first word of capitals and digits: P3, F3a, M8-2b, PATH-01; not `Step 1`.
_ID = r"[A-Z]+(?:-[A-Z]+)*-?[0-9]+(?:\.[0-9]+)*[a-z]?(?:-(?:[0-9]+[a-z]?|[A-Z](?![A-Za-z])))*"
_FEWEST_UNITS, _FEWEST_FIELDS = 3, 2
_USUAL, _COMMON = 0.8, 0.5
_LONGEST_LABEL = 40


class Inferred(NamedTuple):
    table: PackTable
    units: int
    common_fields: list[str]  # those that only half of the units have
    missing_include: str | None


def infer_packs(db: Snapshot, files: list[File]) -> Iterator[Inferred]:
    taken: set[str] = set()
    for kind in ("h1", "h2", "h3", "h4", "h5", "h6", "file"):
        reader = UnitReader(PackTable(unit=kind, id=_ID))
        by_folder: dict[str, list[list[Unit]]] = {}
        for file in files:
            with suppress(LimitError):
                if file.path not in taken and (units := reader.units(file)):
                    by_folder.setdefault(file.folder, []).append(units)
        for folder, held in by_folder.items():
            siblings = [unit for units in held if len(units) < _FEWEST_UNITS for unit in units]
            groups = [(_glob(units[0].file.path), units) for units in held if len(units) >= _FEWEST_UNITS]
            for glob, units in [*groups, (f"{_glob(folder).lstrip('/')}/*.md", siblings)]:
                if inferred := _as_pack(db, PackTable(files=[glob], unit=kind), units):
                    taken.update(unit.file.path for unit in units)
                    yield inferred


def _glob(path: str) -> str:
    escaped = re.sub(r"[\[\]*?\\!#]", r"\\\g<0>", nfc(path))
    return escaped if "/" in escaped or not escaped else f"/{escaped}"


def _own_fields(unit: Unit) -> list[Field]:
    return [field for field in unit.own_fields() if len(field.name) <= _LONGEST_LABEL]


def _as_pack(db: Snapshot, table: PackTable, units: list[Unit]) -> Inferred | None:
    ids = {unit.id for unit in units}
    if len(ids) < _FEWEST_UNITS or len(ids) < _USUAL * len(units):
        return None
    labels = {caseless(field.name): field.name for unit in reversed(units) for field in _own_fields(unit)}
    in_order = [labels[key] for key in dict.fromkeys(caseless(f.name) for unit in units for f in _own_fields(unit))]
    shares = Counter(key for unit in units for key in {caseless(field.name) for field in _own_fields(unit)})
    usual = [name for name in in_order if shares[caseless(name)] >= _USUAL * len(units)]
    if len(usual) < _FEWEST_FIELDS:
        return None
    common = [name for name in in_order if name not in usual and shares[caseless(name)] >= _COMMON * len(units)]
    table.name = table.files[0].removesuffix("/*.md").rpartition("/")[2].removesuffix(".md") or "pack"
    table.id, table.fields = _id_pattern(ids), [*usual]
    table.depends = [name for name in word_lists()["depends"] if any(unit.called(name) for unit in units)]
    table.boundary = next((name for name in usual if caseless(name) in word_lists()["boundary"]), None)
    table.before = [word for word in word_lists()["before"] if _orders_units(table, word, units)]
    table.index = _index(db, table, units)
    shared = _shared_file(units)
    exists = shared and any(db.tree.file_at(f"{base}/{shared}".lstrip("/")) for base in (units[0].file.folder, ""))
    table.include = shared if exists else None
    return Inferred(table, len(units), common, None if exists else shared)


def _id_pattern(ids: set[str]) -> str:
    def general(name: str) -> str:
        pattern = re.sub(r"[0-9]+", r"\\d+", re.sub(r"(?<=[0-9])[a-z]", "", name).replace(".", r"\."))
        return pattern + "[a-z]?" * pattern.endswith("+")

    return "|".join(sorted(set(map(general, ids))))


def _orders_units(table: PackTable, word: str, units: list[Unit]) -> bool:
    reader = UnitReader(PackTable(id=table.id, before=[word]))
    return any(reader.orderings(file) for file in {unit.file for unit in units})


def _index(db: Snapshot, table: PackTable, units: list[Unit]) -> str | None:
    """The pack's one file, or a README beside its files, if it lists nearly every unit."""
    folder, paths = units[0].file.folder, {unit.file.path for unit in units}
    beside = [f"{folder}/{name}".lstrip("/") for name in ("README.md", "INDEX.md", "index.md")]
    for path in filter(db.tree.file_at, paths if len(paths) == 1 else beside):
        trial = PackTable(files=table.files, unit=table.unit, id=table.id, index=path)
        with suppress(LimitError):
            listed = index.names if (index := Pack(db, UnitReader(trial)).index) else set()
            if sum(
                unit.id in listed or (len(paths) > 1 and unit.file.path in listed) for unit in units
            ) >= _USUAL * len(units):
                return path
    return None


def _shared_file(units: list[Unit]) -> str | None:
    names = Counter(
        name for unit in units for name in set(re.findall(r"`([\w.-]+\.md)`", nfc(unit.span.of(unit.file.text))))
    )
    return min((name for name, count in names.items() if count >= _USUAL * len(units)), default=None)
