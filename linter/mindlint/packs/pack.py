"""A pack as a whole: its units across files, their order, and its index."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mindlint.config.settings import Settings
from mindlint.db.file import File
from mindlint.db.paths import is_markdown, joined
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.links import destination, links
from mindlint.scope.files import files_matching, pack_tables
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span
from mindlint.text.words import nfc

if TYPE_CHECKING:
    from mindlint.config.tables import PackTable
    from mindlint.packs.units import Named, Unit, UnitReader

_FILE_NAME = lazy(r"[\W_]*?(_?[\w./-]+\.md)\b")


class Dependency(NamedTuple):
    unit: str
    on: str
    file: File
    span: Span


class Listed(NamedTuple):
    """A row of the index."""

    span: Span
    id: str | None
    path: str | None


class Group:
    """The units among which an id is unique: a whole pack's, or one file's."""

    def __init__(self, units: list["Unit"], dependencies: list[Dependency], file_ids: set[str]) -> None:
        self.units: dict[str, Unit] = {}
        for unit in units:
            self.units.setdefault(unit.id, unit)
        self.known = self.units.keys() | file_ids
        unique: dict[tuple[str, str], Dependency] = {}
        for dependency in dependencies:
            unique.setdefault(dependency[:2], dependency)
        self.dependencies: dict[str, list[Dependency]] = {}  # by the path where each is written
        self.needs: dict[str, list[str]] = {name: [] for name in self.units}
        for dependency in unique.values():
            self.dependencies.setdefault(dependency.file.path, []).append(dependency)
            if dependency.unit in self.units and dependency.on in self.units:
                self.needs[dependency.unit].append(dependency.on)

    @cached_property
    def cycles(self) -> list[list[str]]:
        from mindlint.packs.ordering import cycles

        return cycles(self.needs)


class Pack:
    def __init__(self, db: Snapshot, table: "PackTable", reader: "UnitReader") -> None:
        self.table, self.reader = table, reader
        self.name = table.name or table.files[0]
        self.paths = [path for path in files_matching(db, table.files) if is_markdown(path)]
        self.index = db.readable(joined("", table.index) or "") if table.index else None
        self.refusals: dict[str, LimitError] = {}
        if table.unit == "file":
            reader.use_ids([nfc(path.rpartition("/")[2].rpartition(".")[0]) for path in self.paths])
        self.units: dict[str, list[Unit]] = {}
        self.file_ids: dict[str, str] = {}  # by path
        self._orderings: dict[str, list[Dependency]] = {}
        for file in filter(None, map(db.readable, self.paths)):
            try:
                self._read(file)
            except LimitError as refusal:
                self.refusals[file.path] = refusal
        self._drop_mentions()

    def _read(self, file: File) -> None:
        if file is not self.index or self.table.unit != "file":
            self.units[file.path] = self.reader.units(file)
        if named := self.reader.opening_id(file.name.rpartition(".")[0]):
            self.file_ids[file.path] = named.id
        pairs = self.reader.orderings(file)
        self._orderings[file.path] = [Dependency(then.id, first.id, file, first.span) for first, then in pairs]

    def _drop_mentions(self) -> None:
        """A heading with none of the required fields only mentions a unit, if another with its id has some."""
        names = [name for spellings in self.reader.required for name in spellings]

        def key(unit: "Unit") -> tuple[str, str]:
            return self._scope(unit.file.path), unit.id

        real = {key(unit) for units in self.units.values() for unit in units if unit.called(*names)}
        for path, units in self.units.items():
            self.units[path] = [unit for unit in units if key(unit) not in real or unit.called(*names)]

    def _scope(self, path: str) -> str:
        return path if self.table.ids == "per-file" else ""

    @cached_property
    def groups(self) -> dict[str, Group]:
        units: dict[str, list[Unit]] = {}
        dependencies: dict[str, list[Dependency]] = {}
        for path, found in self.units.items():
            units.setdefault(self._scope(path), []).extend(found)
            own = [Dependency(u.id, on.id, u.file, on.span) for u in found for on in u.depends]
            dependencies.setdefault(self._scope(path), []).extend(own + self._orderings.get(path, []))
        if self.index:
            dependencies.setdefault(self._scope(self.index.path), []).extend(self._index_dependencies(self.index))
        file_ids = set(self.file_ids.values())
        return {scope: Group(found, dependencies[scope], file_ids) for scope, found in units.items()}

    def group_of(self, path: str) -> Group:
        return self.groups.get(self._scope(path)) or Group([], [], set())

    @cached_property
    def known_ids(self) -> set[str]:
        return {name for group in self.groups.values() for name in group.known}

    def _index_dependencies(self, index: File) -> Iterator[Dependency]:
        for row, cells in self._index_rows:
            name = row.id or self.id_of(row.path)
            for cell in cells if name else ():
                found: list[Named] = self.reader.dependencies_in(cell.of(index.text), cell.start)
                yield from (Dependency(name or "", on.id, index, on.span) for on in found)

    def id_of(self, path: str | None) -> str | None:
        units = self.units.get(path or "", [])
        return units[0].id if len(units) == 1 else self.file_ids.get(path or "")

    @cached_property
    def _index_rows(self) -> list[tuple[Listed, list[Span]]]:
        from mindlint.packs.units import index_rows

        index, rows = self.index, []
        if not index:
            return []
        targets = {link.start: destination(index, link).path for link in links(index)}
        link_spans = Regions(link.span for link in links(index))
        by_name = {nfc(path.rpartition("/")[2]): path for path in self.paths}
        for row in index_rows(index, self.table.depends):
            text = row.opening.of(index.text)
            named = self.reader.opening_id(text, row.opening.start)
            first_word = re.search(r"\w", text)
            link = link_spans.around(row.opening.start + first_word.start()) if first_word else None
            written = targets[link.start] if link else (match[1] if (match := _FILE_NAME.match(nfc(text))) else "")
            path = by_name.get(nfc(written).rpartition("/")[2])
            if named or path:
                span = named.span if named else row.opening
                rows.append((Listed(span, named.id if named else None, path), row.dependencies))
        return rows

    @cached_property
    def listed(self) -> list[Listed]:
        return [row for row, _ in self._index_rows]

    @cached_property
    def listed_names(self) -> set[str]:
        """Ids and paths."""
        return {name for row in self.listed for name in (row.id, row.path) if name}


@query
def packs(db: Snapshot) -> list[Pack]:
    if not (tables := pack_tables(db)):
        return []
    return [Pack(db, reader.table, reader) for reader in _readers(db.settings, len(tables) > len(db.settings.packs))]


@query
def _readers(settings: Settings, with_spec_kit: bool) -> "list[UnitReader]":
    """Shared by all views, so that each file's units are read once."""
    from mindlint.config.reader import preset_pack
    from mindlint.packs.units import UnitReader

    return [UnitReader(table) for table in (*settings.packs, *([preset_pack("spec-kit")] if with_spec_kit else []))]


def packs_of(db: Snapshot, file: File) -> Iterator[Pack]:
    """Those that hold the file or have it as their index."""
    for pack in packs(db):
        if refusal := pack.refusals.get(file.path):
            raise refusal
        if file.path in pack.units or file is pack.index:
            yield pack


def units_of(db: Snapshot, file: File) -> Iterator[tuple[Pack, "Unit"]]:
    return ((pack, unit) for pack in packs_of(db, file) for unit in pack.units.get(file.path, ()))
