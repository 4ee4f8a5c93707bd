"""The units of a pack in one file: its prompts, plan items or tasks."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from mindlint.config.patterns import Pattern
from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.packs.fields import Field, field_key, fields_of
from mindlint.syntax.tree import Block, cells
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import COLONS, Composed, either, known_words, nfc, word_lists

if TYPE_CHECKING:
    from mindlint.config.tables import PackTable

_CHECKBOX = lazy(r"\[[ xX~-]\][ \t]")
LEAD = lazy(rf"\s*(?:{_CHECKBOX.pattern})?[\W_]*")
_WHOLE_ID = r"(?<![A-Za-z0-9])(?:{})(?![A-Za-z0-9]|[-.][0-9])"
_NEXT_BOLD_LABEL = lazy(rf"\*\*[^*\n]+(?:\*\*[{COLONS}]|[{COLONS}]\*\*)")


class Named(NamedTuple):
    id: str
    span: Span


class Unit(NamedTuple):
    id: str
    file: File
    id_span: Span
    title: Span
    span: Span
    fields: list[Field]
    depends: list[Named]

    def called(self, *names: str) -> list[Field]:
        keys = [field_key(name) for name in names]
        return [field for field in self.fields if field.is_called(keys)]

    def own_fields(self) -> list[Field]:
        """Those that are not nested under another."""
        own: list[Field] = []
        for field in self.fields:
            is_nested = own and field.label.start < own[-1].value.end
            is_title = field.style == "heading" and field.label.start <= self.title.start
            if field.name and not is_nested and not is_title:
                own.append(field)
        return own


class UnitReader:
    """Reads files by one `[[pack]]` table."""

    def __init__(self, table: "PackTable") -> None:
        self.table = table
        self.required = [[names] if isinstance(names, str) else names for names in table.fields]
        spellings = [name for names in self.required for name in names]
        named = [*spellings, *table.labels, *table.depends, *table.max_age, *filter(None, [table.boundary])]
        self._declared = frozenset(map(field_key, named))
        self._depends = [field_key(name) for name in table.depends]
        self._in_brackets = re.compile(
            rf"(?i)[(\[\uff08\u3010,;]\s*{either(table.depends)}((?:[^()\[\]\uff09\u3011]|\[[\w-]+\])*)"
        )
        self._id = Pattern(table.id, _WHOLE_ID) if table.id else None

    def use_ids(self, ids: list[str]) -> None:
        """With `unit = "file"` and no pattern, the files' stems are all that is known of ids."""
        self._id = self._id or Pattern(either(ids), _WHOLE_ID)

    def ids_in(self, text: str, base: int = 0) -> list[Named]:
        composed = Composed(text)
        matches = self._id.find_all(composed.text) if self._id else []
        return [Named(match.group(), composed.original(*match.span()).shifted(base)) for match in matches if match[0]]

    def opening_id(self, text: str, base: int = 0) -> Named | None:
        """The id that a text opens with, after any brackets, bold or checkbox."""
        lead = LEAD.match(text)
        start = lead.end() if lead else 0
        first = next(iter(self.ids_in(text[:200], base)), None)
        return first if first and first.span.start <= base + start else None

    def units(self, file: File) -> list[Unit]:
        """Worked out once for each text, so that an edit re-reads only its own file."""
        return _units(file, self)

    def read(self, file: File) -> list[Unit]:
        places = list(self._places(file))
        if len(places) == 1 and self.table.unit not in ("item", "task"):
            places = [(*places[0][:2], Span(0, len(file.text)))]
        fields = fields_of(file, self._declared) if places else []
        units = []
        for name, title, span in places:
            first, stop = (bisect_left(fields, offset, key=lambda field: field.label.start) for offset in span)
            own = [
                field._replace(value=Span(field.value.start, min(field.value.end, span.end)))
                for field in fields[first:stop]
                if self.table.unit == "file" or not title.start <= field.label.start <= name.span.start
            ]
            units.append(Unit(name.id, file, name.span, title, span, own, list(self._dependencies(file, title, own))))
        return units

    def _places(self, file: File) -> Iterator[tuple[Named, Span, Span]]:
        """Each unit's id, title and extent."""
        kind, document = self.table.unit, file.document
        if kind == "file":
            stem = nfc(file.name.rpartition(".")[0] or file.name)
            opening = self.opening_id(stem) if self.table.id else Named(stem, Span(0, 0))
            if opening:
                title = file.source.line_span(1)
                yield Named(opening.id, title), title, Span(0, len(file.text))
        elif kind in ("item", "task"):
            for item, text in opening_texts(document.blocks, "item"):
                is_kind = kind == "item" or _CHECKBOX.match(text.text)
                if is_kind and (name := self.opening_id(text.text, text.base)):
                    yield name, text.span, item.span
        else:
            for heading, span in heading_extents(file):
                if kind in ("heading", f"h{heading.level}") and (name := self.opening_id(heading.text, heading.base)):
                    yield name, heading.span, span

    def _dependencies(self, file: File, title: Span, fields: list[Field]) -> Iterator[Named]:
        if not self._depends:
            return
        text = file.document.visible
        composed = Composed(title.of(text))
        values = [composed.original(*m.span(1)).shifted(title.start) for m in self._in_brackets.finditer(composed.text)]
        for field in fields:
            if field.is_called(self._depends):
                line = field.value.of(text).partition("\n")[0]
                line = _NEXT_BOLD_LABEL.split(line)[0]
                values.append(Span(field.value.start, field.value.start + len(line)) if line.strip() else field.value)
        for value in values:
            yield from self.dependencies_in(value.of(text), value.start)

    def dependencies_in(self, value: str, base: int) -> list[Named]:
        opening = value.lstrip(f" \t\n*_`([\uff08{COLONS}")
        says_none = opening.startswith(("\u2014", "\u2013")) or known_words("none").opens(opening.lstrip("- "))
        other_relation = re.search(rf"(?i)[|,;.]\W*{either(word_lists()['ends-dependencies'])}", value)
        return [] if says_none else self.ids_in(value[: other_relation.start() if other_relation else None], base)

    def orderings(self, file: File) -> Iterator[tuple[Named, Named]]:
        """Each `A before B` in a file's prose."""
        word = re.compile(rf"(?i)[\s*_`\]\u3011]*{either(self.table.before)}[\s*_`\[\u3010]*")
        for block in file.document.prose if self.table.before else ():
            names = self.ids_in(block.text, block.base)
            for first, then in pairwise(names):
                if word.fullmatch(nfc(file.text[first.span.end : then.span.start])):
                    yield first, then


def heading_extents(file: File) -> Iterator[tuple[Block, Span]]:
    """Each heading, with what it owns: all up to the next one of its level or above."""
    next_start = [len(file.text)] * 7
    extents = []
    for heading in reversed(file.document.headings):
        extents.append((heading, Span(heading.start, next_start[heading.level])))
        next_start[heading.level :] = [heading.start] * (7 - heading.level)
    return reversed(extents)


def opening_texts(blocks: list[Block], kind: str) -> Iterator[tuple[Block, Block]]:
    """Each container of this kind that opens with a paragraph, and that paragraph."""
    for block in blocks:
        if block.kind == kind and block.children and block.children[0].kind == "paragraph":
            yield block, block.children[0]


class IndexRow(NamedTuple):
    opening: Span  # the cell or the text that says what the row is about
    dependencies: list[Span]


def index_rows(file: File, depends: list[str]) -> Iterator[IndexRow]:
    """The table rows and list items of an index."""
    text, keys = file.text, {field_key(name) for name in depends}
    for table in (block for block in file.document.blocks if block.kind == "table"):
        header, *rows = map(cells, table.children)
        columns = [number for number, cell in enumerate(header) if field_key(cell.of(text)) in keys]
        first = next((number for number, cell in enumerate(header) if field_key(cell.of(text)) == "id"), 0)
        for row in rows:
            # A first cell that only counts the rows, or only ticks one off, says nothing of what the row is about.
            opening = next((cell for cell in row[first:] if re.search(r"[^\W\d_]", cell.of(text))), None)
            if opening:
                yield IndexRow(opening, [row[number] for number in columns if number < len(row)])
    yield from (IndexRow(paragraph.span, []) for _, paragraph in opening_texts(file.document.blocks, "item"))


@query
def _units(file: File, reader: UnitReader) -> list[Unit]:
    return reader.read(file)
