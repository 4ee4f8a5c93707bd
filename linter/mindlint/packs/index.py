"""A pack's index: the table rows and list items that each name a unit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.markdown.links import destination, links
from mindlint.packs.fields import field_key
from mindlint.packs.units import UnitReader
from mindlint.syntax.tree import Block, cells
from mindlint.system.paths import base_name
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span
from mindlint.text.words import nfc

_FILE_NAME = lazy(r"[\W_]*?(_?[\w./-]+\.md)\b")
_LETTER = lazy(r"[^\W\d_]")


class Cell(NamedTuple):
    column: str  # the header's text; empty in a list
    span: Span  # without the blanks around it

    @property
    def is_unnamed(self) -> bool:
        return not _LETTER.search(self.column)


class Row(NamedTuple):
    id: str | None
    path: str | None  # of the pack's file that it names
    name_span: Span
    span: Span
    cells: list[Cell]  # a list item has one, its first paragraph
    opening: Cell  # the cell that says what the row is about

    def cells_under(self, *columns: str) -> list[Span]:
        keys = {field_key(column) for column in columns}
        return [cell.span for cell in self.cells if cell.column and field_key(cell.column) in keys]


class Listing(NamedTuple):
    """One table or list."""

    rows: list[Row]
    is_table: bool


class Index:
    def __init__(self, file: File, reader: UnitReader, paths: list[str]) -> None:
        self.file, self._reader = file, reader
        self._by_name = {nfc(base_name(path)): path for path in paths}
        self._link_targets = {link.start: destination(file, link).path for link in links(file)}
        self._links = Regions(link.span for link in links(file))
        found = [listing for block in file.document.blocks if (listing := self._listing(block))]
        self.rows = [row for listing in found for row in listing.rows]
        self.listings: list[Listing] = []  # the largest first
        self.names: set[str] = set()  # the ids and paths that it lists
        for listing in sorted(found, key=lambda listing: (-len(listing.rows), not listing.is_table)):
            # One that mostly names units again is a running order or a remark, and makes up for no missing row.
            if 2 * sum((row.id or row.path) in self.names for row in listing.rows) <= len(listing.rows):
                self.listings.append(listing)
                self.names.update(name for row in listing.rows for name in (row.id, row.path) if name)

    def repeated_rows(self) -> Iterator[tuple[Row, Row]]:
        """An id's first and later row in one table. A table that repeats many is about something else than units."""
        for listing in self.listings:
            first = {row.id: row for row in reversed(listing.rows)}
            again = [(first[row.id], row) for row in listing.rows if row.id and first[row.id] is not row]
            if listing.is_table and 3 * len(again) <= len(listing.rows):
                yield from again

    def _listing(self, block: Block) -> Listing | None:
        if block.kind not in ("table", "list"):
            return None
        rows = list(filter(None, self._table_rows(block) if block.kind == "table" else self._list_rows(block)))
        return Listing(rows, block.kind == "table") if rows else None

    def _table_rows(self, table: Block) -> Iterator[Row | None]:
        text = self.file.text
        header = [span.of(text).strip() for span in cells(table.children[0])]
        id_column = next((number for number, column in enumerate(header) if field_key(column) == "id"), 0)
        for row in table.children[1:]:
            own = [Cell(column, _stripped(span, text)) for column, span in zip(header, cells(row), strict=False)]
            # A first cell that only counts the rows, or only ticks one off, says nothing of what the row is about.
            worded = (cell for cell in own[id_column:] if _LETTER.search(re.sub(r"\[[xX]\]", "", cell.span.of(text))))
            if opening := next(worded, None):
                yield self._row(row.span, own, opening)

    def _list_rows(self, block: Block) -> Iterator[Row | None]:
        for item in block.children:
            if item.children and item.children[0].kind == "paragraph":
                opening = Cell("", item.children[0].span)
                yield self._row(item.span, [opening], opening)

    def _row(self, span: Span, row_cells: list[Cell], opening: Cell) -> Row | None:
        text, start = opening.span.of(self.file.text), opening.span.start
        named = self._reader.opening_id(text, start)
        first_word = re.search(r"\w", text)
        if first_word and (link := self._links.around(start + first_word.start())):
            written = self._link_targets[link.start]
        else:
            written = match[1] if (match := _FILE_NAME.match(nfc(text))) else ""
        path = self._by_name.get(base_name(nfc(written)))
        if named:
            return Row(named.id, path, named.span, span, row_cells, opening)
        return Row(None, path, opening.span, span, row_cells, opening) if path else None


def _stripped(span: Span, text: str) -> Span:
    written = span.of(text)
    start = span.start + len(written) - len(written.lstrip())
    return Span(start, start + len(written.strip()))
