"""A pack as a whole: its units across files, their order, and its index."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mindlint.config.settings import Settings
from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.packs.group import Dependency, Group
from mindlint.packs.index import Index, Row
from mindlint.packs.marks import row_mark, unit_mark
from mindlint.packs.units import Unit, UnitReader, stem_of
from mindlint.scope.files import files_matching, pack_tables
from mindlint.system.paths import is_markdown, joined

if TYPE_CHECKING:
    from mindlint.config.tables import PackTable


class Pack:
    def __init__(self, db: Snapshot, reader: UnitReader) -> None:
        table = reader.table
        self.table, self.reader = table, reader
        self.name = table.name or table.files[0]
        self.paths = _paths(db, table)
        self.index_file = db.readable(joined("", table.index) or "") if table.index else None
        self.index: Index | None = None
        self.refusals: dict[str, LimitError] = {}  # why each of these files could not be read
        self.units: dict[str, list[Unit]] = {}  # by path
        self.file_ids: dict[str, str] = {}  # the id that opens each file's name, by path
        self.groups: dict[str, Group] = {}  # by path where ids are per file, and else the one under ""
        self.rows: dict[str, Row] = {}  # each id's row in the index
        self.files = list(filter(None, map(db.readable, self.paths)))
        self._for_each(self.files, self._read_units)
        self._drop_mentions()
        self._for_each(self.files, self._add_to_group)
        self._for_each(self.files, self._read_dependencies)
        self._for_each([self.index_file] if self.index_file else [], self._read_index)

    def group_of(self, path: str) -> Group:
        return self.groups.get(self._scope(path)) or Group()

    def id_of(self, row: Row) -> str | None:
        """The id that a row of the index gives, or else that of the file that it names."""
        units = self.units.get(row.path or "", [])
        return row.id or (units[0].id if len(units) == 1 else self.file_ids.get(row.path or ""))

    @property
    def members(self) -> list[File]:
        """Its files, and its index."""
        return list(dict.fromkeys([*self.files, *filter(None, [self.index_file])]))

    def unit_of(self, row: Row) -> Unit | None:
        return self.group_of_row(row).units.get(self.id_of(row) or "")

    def group_of_row(self, row: Row) -> Group:
        assert self.index_file
        return self.group_of(row.path or self.index_file.path)

    def is_done(self, unit: Unit) -> bool:
        return unit.id in self.group_of(unit.file.path).done

    def _scope(self, path: str) -> str:
        return path if self.table.ids == "per-file" else ""

    def _for_each(self, files: list[File], read: Callable[[File], None]) -> None:
        for file in files:
            try:
                if file.path not in self.refusals:
                    read(file)
            except LimitError as refusal:
                self.refusals[file.path] = refusal

    def _read_units(self, file: File) -> None:
        if file is not self.index_file or self.table.unit != "file":
            self.units[file.path] = self.reader.units(file)
        if name := self.reader.file_id(file.path):
            self.file_ids[file.path] = name

    def _drop_mentions(self) -> None:
        """A heading with none of the required fields only mentions a unit, if another with its id has some."""
        names = self.reader.required_spellings

        def key(unit: Unit) -> tuple[str, str]:
            return self._scope(unit.file.path), unit.id

        counts = Counter(key(unit) for units in self.units.values() for unit in units)
        real = {key(u) for units in self.units.values() for u in units if counts[key(u)] > 1 and u.called(*names)}
        for path, units in self.units.items():
            self.units[path] = [unit for unit in units if key(unit) not in real or unit.called(*names)]

    def _add_to_group(self, file: File) -> None:
        group = self.groups.setdefault(self._scope(file.path), Group())
        for unit in self.units.get(file.path, ()):
            group.units.setdefault(unit.id, unit)
            group.known.add(unit.id)
            if unit_mark(self.table.done, unit):
                group.done.add(unit.id)
        if file.path in self.file_ids:
            group.known.add(self.file_ids[file.path])

    def _read_dependencies(self, file: File) -> None:
        """A file that has an id but no unit still orders the units around it."""
        group, units = self.group_of(file.path), self.units.get(file.path)
        if units == [] and self.file_ids.get(file.path) not in group.units:
            units = list(filter(None, [self.reader.as_one_unit(file)]))
        found = [Dependency(unit.id, on.id, file, on.span) for unit in units or () for on in unit.depends]
        self._add_dependencies(group, [*found, *self._orderings(file)])

    def _orderings(self, file: File) -> list[Dependency]:
        return [
            Dependency(then.id, first.id, file, first.span, then.span) for first, then in self.reader.orderings(file)
        ]

    def _read_index(self, file: File) -> None:
        self.index = Index(file, self.reader, self.paths)
        for listing in reversed(self.index.listings):
            self.rows |= {name: row for row in listing.rows if (name := self.id_of(row))}
        for row in self.index.rows:
            if not (name := self.id_of(row)):
                continue
            group = self.group_of_row(row)
            group.listed.add(name)
            if row_mark(self.table.done, row, file):
                group.done.add(name)
            for cell in row.cells_under(*self.table.depends):
                found = self.reader.dependencies_in(cell.of(file.text), cell.start)
                self._add_dependencies(group, [Dependency(name, on.id, file, on.span) for on in found])
        self._add_dependencies(self.group_of(file.path), self._orderings(file))

    @staticmethod
    def _add_dependencies(group: Group, dependencies: list[Dependency]) -> None:
        for dependency in dependencies:
            group.dependencies.setdefault((dependency.unit, dependency.on), dependency)


def _paths(db: Snapshot, table: "PackTable") -> list[str]:
    return [path for path in files_matching(db, table.files) if is_markdown(path)]


@query
def packs(db: Snapshot) -> list[Pack]:
    return [Pack(db, reader) for reader in readers(db)]


@query
def readers(db: Snapshot) -> list[UnitReader]:
    """One for each pack, in order."""
    return [
        _reader(db.settings, number, () if table.id else tuple(map(stem_of, _paths(db, table))))
        for number, table in enumerate(pack_tables(db))
    ]


@query
def _reader(settings: Settings, number: int, stems: tuple[str, ...]) -> UnitReader:
    """Shared by all views, so that each file's units are read once. The preset comes after the config's packs."""
    from mindlint.config.reader import preset_pack

    return UnitReader(settings.packs[number] if number < len(settings.packs) else preset_pack("spec-kit"), stems)


def packs_of(db: Snapshot, file: File) -> Iterator[Pack]:
    """The packs that hold the file or have it as their index."""
    for pack in packs(db):
        if refusal := pack.refusals.get(file.path):
            raise refusal
        if file.path in pack.units or file is pack.index_file:
            yield pack


def units_of(db: Snapshot, file: File) -> Iterator[tuple[Pack, Unit]]:
    return ((pack, unit) for pack in packs_of(db, file) for unit in pack.units.get(file.path, ()))
