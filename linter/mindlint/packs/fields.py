"""Fields: the labels that open a line, a list item or a quoted line, sub-headings, and front-matter keys."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.markdown.front_matter import entries
from mindlint.markdown.marks import CHECKBOX
from mindlint.syntax.tree import Block
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import COLONS, DASHES, caseless, nfc, word_lists

_DECORATION = (
    rf"(?:{CHECKBOX} |" r"[0-9]\ufe0f?\u20e3|[0-9]+\u3001|[\u2139\u2460-\u2473]|[^\w\s*`\[(\"'\u0300-\u036f]| ){0,12}"
)
QUALIFIER = r"[(\uff08\[\u3010][^()\uff08\uff09\[\]\u3010\u3011\n]{0,120}[)\uff09\]\u3011]"
_BOLD = lazy(rf"{_DECORATION}(\*\*|__)(?P<label>[^\n]{{1,200}}?)\1[ ]?(?:{QUALIFIER})?[ ]?(?P<colon>[{COLONS}])?")
_PLAIN = lazy(
    rf"{_DECORATION}(?P<label>\w[\w\u0300-\u036f /&.'-]{{0,60}})(?:{QUALIFIER})?[ ]?(?::(?!//|\w)|\uff1a|(?<![ -~]):)"
)
# Prose is full of these, so they count only under a declared name: `Goal:x`, `*Goal*: x`, `**Goal** - x`.
_LOOSE = lazy(
    rf"{_DECORATION}([*_`]{{0,2}})(?P<label>\w[\w\u0300-\u036f /-]{{0,60}}?)\1[ ]?(?:[{COLONS}]|(?<=\*\* )[{DASHES}])"
)
_NUMBERING = lazy(
    r"^(?:[0-9]\ufe0f?\u20e3|[\W_\u2139])*(?:(?:[0-9]+(?:\.[0-9]+)*|[\u4e00\u4e8c\u4e09\u56db\u4e94\u516d\u4e03\u516b\u4e5d\u5341]+(?=\u3001))[.)\u3001\s]+|[\u2460-\u2473]\s*)?"
)
_DATE = lazy(r"(?<![0-9])([0-9]{4})[-/.\u5e74] ?([0-9]{1,2})[-/.\u6708] ?([0-9]{1,2})(?![0-9])")
Style = Literal["heading", "bold", "lone bold", "plain", "loose", "front matter"]


class Field(NamedTuple):
    name: str  # without its decoration
    label: Span
    value: Span
    style: Style
    depth: int  # in lists; for a heading, its level less 7
    container: Block | None  # what holds the blocks of its value

    def is_called(self, names: Iterable[str]) -> bool:
        """`Bench/acceptance` answers to both of its names."""
        own = self.name.casefold()
        return any(name == own or name in (part.strip() for part in own.split("/")) for name in names)


def field_name(label: str) -> str:
    label = re.sub(r"[*`]", "", re.sub(QUALIFIER, "", nfc(label)))
    return " ".join(re.split(f"[{COLONS}]", _NUMBERING.sub("", label))[0].split())


def field_key(label: str) -> str:
    return caseless(field_name(label))


def is_placeholder(value: str) -> bool:
    """Whether a value is only "TODO", or the like."""
    text = caseless(value)
    return any(word in word_lists()["unwritten"] for word in (text, text.strip("`<>[]().\u3002")))


def date_in(value: str) -> tuple[datetime.date, Span] | None:
    """The date on a value's first line, and its place. It is read year first."""
    first_line = value.strip().partition("\n")[0]
    if written := _DATE.search(first_line):
        with suppress(ValueError):
            return datetime.date(*map(int, written.groups())), Span(*written.span()).shifted(value.index(first_line))
    return None


class _Label(NamedTuple):
    field: Field  # whose value still runs to the end of its container
    line_start: int


@query
def _labels(file: File) -> list[_Label]:
    found = [
        _Label(Field(field_name(key), entry.key_span, entry.value_span, "front matter", 0, None), entry.key_span.start)
        for key, entry in entries(file).items()
    ]
    return found + list(_labels_in(file, file.document.root, 0, len(file.text)))


def _labels_in(file: File, parent: Block, depth: int, end: int) -> Iterator[_Label]:
    for block in parent.children:
        if block.kind == "heading":
            colon = re.search(f"[{COLONS}]", block.text)
            value = Span(block.base + colon.end() if colon else block.end, end)
            yield _Label(
                Field(field_name(block.text), block.span, value, "heading", block.level - 7, parent), block.start
            )
        elif block.kind == "paragraph":
            start = block.base
            for line in block.text.split("\n"):
                if label := _label_of(line):
                    match, style = label
                    span = Span(*match.span("label")).shifted(start)
                    field = Field(
                        field_name(match["label"]), span, Span(start + match.end(), end), style, depth, parent
                    )
                    yield _Label(field, file.text.rfind("\n", 0, start) + 1)
                start += len(line) + 1
        elif block.kind in ("list", "quote", "item"):
            is_item = block.kind == "item"
            yield from _labels_in(file, block, depth + is_item, block.end if is_item else end)


def _label_of(line: str) -> tuple[re.Match[str], Style] | None:
    indent = len(line) - len(line.lstrip())
    if bold := _BOLD.match(line, indent):
        has_colon = bold["colon"] or re.search(f"[{COLONS}]", bold["label"])
        if has_colon or not line[bold.end() :].strip():
            return bold, "bold" if has_colon else "lone bold"
    if plain := _PLAIN.match(line, indent):
        return plain, "plain"
    loose = _LOOSE.match(line, indent)
    return (loose, "loose") if loose else None


def fields_of(file: File, declared: frozenset[str] = frozenset()) -> list[Field]:
    """Each value runs to the next label that is not nested under it.

    Any line of prose may hold a colon, so a plain label ends a bold one's value only if it is `declared`.
    """
    fields: list[Field] = []
    running: list[int] = []
    for field, line_start in _labels(file):
        is_declared = field.is_called(declared)
        if field.style == "loose" and not is_declared:
            continue
        is_firm = field.style != "plain" or is_declared
        running = [index for index in running if fields[index].value.end > line_start]
        for index in running:
            earlier = fields[index]
            if (
                field.style == "lone bold"
                and not is_declared
                and not file.text[earlier.value.start : line_start].strip()
            ):
                continue  # it is the first line of that value
            if field.depth <= earlier.depth and (is_firm or earlier.style == "plain"):
                fields[index] = earlier._replace(value=Span(earlier.value.start, max(line_start, earlier.value.start)))
        running.append(len(fields))
        fields.append(field)
    return fields
