"""The units of a pack in one file: its prompts, plan items or tasks."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from mindlint.config.patterns import Pattern
from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.markdown.front_matter import simple_value
from mindlint.markdown.headings import extents
from mindlint.markdown.marks import CHECKBOX
from mindlint.packs.dependencies import waited_for
from mindlint.packs.fields import Field, field_key, fields_of
from mindlint.syntax.tree import Block
from mindlint.system.paths import base_name
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import COLONS, Composed, either, nfc

if TYPE_CHECKING:
    from mindlint.config.tables import PackTable

_CHECKBOX = lazy(rf"{CHECKBOX}[ \t]")
_LEAD = lazy(rf"\s*(?:{_CHECKBOX.pattern})?[\W_]*")
_WHOLE_ID = r"(?<![A-Za-z0-9])(?!(?<=[0-9][-.])[0-9])(?:{})(?![A-Za-z0-9]|[-.][0-9])"
_NEXT_BOLD_LABEL = lazy(rf"\*\*[^*\n]+(?:\*\*[{COLONS}]|[{COLONS}]\*\*)")


class Named(NamedTuple):
    """An id, where it is written."""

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

    @property
    def heading(self) -> Span:
        """Its title. That of a whole file is its first heading, if that is a `#`."""
        first = self.file.document.headings[:1] if self.title == self.id_span else []
        return first[0].span if first and first[0].level == 1 else self.title

    def called(self, *names: str) -> list[Field]:
        """Its fields that have one of these names."""
        keys = [field_key(name) for name in names]
        return [field for field in self.fields if field.is_called(keys)]

    def own_fields(self) -> list[Field]:
        """Its fields that are not nested under another."""
        own: list[Field] = []
        for field in self.fields:
            is_nested = own and field.label.start < own[-1].value.end
            is_title = field.style == "heading" and field.label.start <= self.heading.start
            if field.name and not is_nested and not is_title:
                own.append(field)
        return own

    def text_of(self, field: Field) -> str:
        """A field's value, without comments, and without the markup around it."""
        return nfc(field.value.of(self.file.document.visible)).strip(" \t\n>*_-|")


def stem_of(path: str) -> str:
    """A file's name without its extension."""
    name = nfc(base_name(path))
    return name.rpartition(".")[0] or name


class UnitReader:
    """Reads files by one `[[pack]]` table. If the table has no `id`, the ids are the `stems` of the pack's files."""

    def __init__(self, table: "PackTable", stems: Sequence[str] = ()) -> None:
        self.table = table
        self.required = [[names] if isinstance(names, str) else names for names in table.fields]
        self.required_spellings = [name for names in self.required for name in names]
        named = [*self.required_spellings, *table.labels, *table.depends, *table.max_age, *table.agree]
        self._declared = frozenset(map(field_key, [*named, *filter(None, [table.boundary])]))
        self._depends = [field_key(name) for name in table.depends]
        self._in_brackets = re.compile(
            rf"(?i)[(\[\uff08\u3010,;]\s*{either(table.depends)}((?:[^()\[\]\uff09\u3011]|\[[\w-]+\])*)"
        )
        self._id = Pattern(table.id or either(stems), _WHOLE_ID)

    def ids_in(self, text: str, base: int = 0) -> list[Named]:
        """Every id in a text that starts at the offset `base`."""
        composed = Composed(text)
        matches = self._id.find_all(composed.text)
        return [Named(match.group(), composed.original(*match.span()).shifted(base)) for match in matches if match[0]]

    def is_id(self, text: str) -> bool:
        return [named.span for named in self.ids_in(text)] == [Span(0, len(text))]

    def opening_id(self, text: str, base: int = 0) -> Named | None:
        """The id that a text opens with, after any brackets, bold or checkbox."""
        lead = _LEAD.match(text)
        start = lead.end() if lead else 0
        first = next(iter(self.ids_in(text[:200], base)), None)
        return first if first and first.span.start <= base + start else None

    def file_id(self, path: str) -> str | None:
        """The id that a file's name opens with."""
        if not self.table.id:
            return stem_of(path)
        named = self.opening_id(stem_of(path))
        return named.id if named else None

    def units(self, file: File) -> list[Unit]:
        """A file's units. They are worked out once for each text, so that an edit re-reads only its own file."""
        return _units(file, self)

    def as_one_unit(self, file: File) -> Unit | None:
        """The whole file as a unit, if its name opens with an id or its front matter gives one."""
        declared = nfc(simple_value(file, "id") or "")
        if not (name := self.file_id(file.path) or (self.is_id(declared) and declared)):
            return None
        title = file.source.line_span(1)
        return self._unit(file, Named(name, title), title, Span(0, len(file.text)), fields_of(file, self._declared))

    def read(self, file: File) -> list[Unit]:
        if self.table.unit == "file":
            return list(filter(None, [self.as_one_unit(file)]))
        places = list(self._places(file))
        if len(places) == 1 and self.table.unit not in ("item", "task"):
            places = [(*places[0][:2], Span(0, len(file.text)))]
        fields = fields_of(file, self._declared) if places else []
        return [self._unit(file, name, title, span, fields) for name, title, span in places]

    def _unit(self, file: File, name: Named, title: Span, span: Span, fields: list[Field]) -> Unit:
        first, stop = (bisect_left(fields, offset, key=lambda field: field.label.start) for offset in span)
        own = [
            field._replace(value=Span(field.value.start, min(field.value.end, span.end)))
            for field in fields[first:stop]
            if name.span == title or not title.start <= field.label.start <= name.span.start
        ]
        return Unit(name.id, file, name.span, title, span, own, list(self._dependencies(file, title, own)))

    def _places(self, file: File) -> Iterator[tuple[Named, Span, Span]]:
        """Each unit's id, title and extent."""
        kind = self.table.unit
        if kind in ("item", "task"):
            for item, text in _items_with_text(file.document.blocks):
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
                is_one_line = line.strip() and field.style != "front matter"
                values.append(Span(field.value.start, field.value.start + len(line)) if is_one_line else field.value)
        for value in values:
            yield from self.dependencies_in(value.of(text), value.start)

    def dependencies_in(self, value: str, base: int) -> list[Named]:
        """The ids that a dependency field or cell waits for."""
        ids = {named.span: named.id for named in self.ids_in(value)}
        return [Named(ids[span], span.shifted(base)) for span in waited_for(value, list(ids))]

    def orderings(self, file: File) -> list[tuple[Named, Named]]:
        """Each `A before B` in a file's prose."""
        return _orderings(file, self) if self.table.before else []


@query
def _units(file: File, reader: UnitReader) -> list[Unit]:
    return reader.read(file)


@query
def _orderings(file: File, reader: UnitReader) -> list[tuple[Named, Named]]:
    word = re.compile(rf"(?i)[\s*_`\]\u3011]*{either(reader.table.before)}[\s*_`\[\u3010]*")
    pairs = (pair for block in file.document.prose for pair in pairwise(reader.ids_in(block.text, block.base)))
    return [(first, then) for first, then in pairs if word.fullmatch(nfc(file.text[first.span.end : then.span.start]))]


def heading_extents(file: File) -> Iterator[tuple[Block, Span]]:
    return zip(file.document.headings, extents(file), strict=True)


def _items_with_text(blocks: list[Block]) -> Iterator[tuple[Block, Block]]:
    """Each list item that opens with a paragraph, and that paragraph."""
    for block in blocks:
        if block.kind == "item" and block.children and block.children[0].kind == "paragraph":
            yield block, block.children[0]
