"""`file:line` citations, in all the spellings that real packs use."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.db.query import query
from mindlint.markdown.links import destination, links
from mindlint.markdown.path_text import has_extension, is_elsewhere, path_before
from mindlint.syntax.document import Document
from mindlint.syntax.tree import Block
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span

_NUMBER_OPENER = lazy(r":(?=[0-9])|#L(?=[0-9])")
_RANGE = lazy(r"([0-9]{1,8})(?:C[0-9]+)?(?:[-\u2013~]L?([0-9]{1,8})(?:C[0-9]+)?)?(?![0-9A-Za-z_%]|\.[0-9])")
_SEPARATOR = lazy(r"[,/\uff0c\u3001] ?")
_CLOSES_A_LIST = lazy(r"[,;.)\]|\uff09\uff0c\u3001\u3002]|[ \t]*(?:\n|\Z|`|(?:and|or|v\u00e0) |\u548c)")
_NAMES_WITHOUT_EXTENSION = lazy(r"[A-Za-z]+file|LICENSE")
_COMMON_PORTS = {"80", "443", "3000", "3001", "4000", "5000", "5173", "5432", "6379", "8000", "8080", "8888", "9090"}
IN_TEXT, IN_LINK_TARGET, REPEATS_LINK = range(3)


class _Row(NamedTuple):
    """One range of lines in a citation."""

    start: int
    path_start: int
    path_end: int
    place: int
    first_start: int
    first_end: int
    last_start: int
    last_end: int


class LineRange(NamedTuple):
    first: int
    last: int
    first_span: Span
    last_span: Span  # `first_span` again, for a single line


class Citation(NamedTuple):
    span: Span
    path: Span  # for `:342`, that of the citation before it
    ranges: tuple[LineRange, ...]
    place: int

    @property
    def names_its_file(self) -> bool:
        return self.path.start == self.span.start

    @property
    def numbers(self) -> Span:
        """From the `:` or the `#L` on."""
        return Span(self.path.end if self.names_its_file else self.span.start, self.span.end)


@query
def citations(file: File) -> list[Citation]:
    found = []
    for (start, path_start, path_end, place), rows in groupby(citation_rows(file), key=lambda row: row[:4]):
        spans = [(Span(row.first_start, row.first_end), Span(row.last_start, row.last_end)) for row in rows]
        ranges = [LineRange(int(first.of(file.text)), int(last.of(file.text)), first, last) for first, last in spans]
        found.append(Citation(Span(start, spans[-1][1].end), Span(path_start, path_end), tuple(ranges), place))
    return found


@fact(_Row)
def citation_rows(file: File) -> Iterator[_Row]:
    if not _NUMBER_OPENER.search(file.text):
        return
    yield from _link_rows(file)
    document = file.document
    blocks = [block for block in document.prose if _NUMBER_OPENER.search(block.text)]
    if not blocks:
        return
    targets = Regions(link.target for link in links(file))
    whole_links = Regions(inline.span for inline in document.inlines if inline.kind in ("link", "autolink", "html"))
    for row in (row for block in blocks for row in _rows_of(block, document) if row.start not in targets):
        if (link := whole_links.around(row.start)) is None:
            yield row
        elif target := targets.around(link.end - 2):  # the label of a link into the project
            yield row._replace(place=REPEATS_LINK if _NUMBER_OPENER.search(file.text, *target) else IN_TEXT)


def _link_rows(file: File) -> Iterator[_Row]:
    for link in links(file):
        if opener := _NUMBER_OPENER.search(file.text, *link.target):
            path = destination(file, link).path_span
            lines = _RANGE.match(file.text, opener.end(), link.target_end)
            if lines and path.start < path.end and (opener.start() == path.end or opener.group() == "#L"):
                yield _Row(path.start, *path, IN_LINK_TARGET, *lines.span(1), *lines.span(lines.lastindex or 1))


def _rows_of(block: Block, document: Document) -> Iterator[_Row]:
    text, base = block.text, block.base
    last_path, done = None, 0
    for opener in _NUMBER_OPENER.finditer(text):
        if opener.start() < done or not (ranges := _ranges(block, opener.end(), document)):
            continue
        code = document.code_spans.around(base + opener.start())
        start = opener.start() - len(name := path_before(text, opener.start(), in_code=code is not None))
        if _is_file_name(name):
            last_path = Span(start, opener.start()).shifted(base)
        elif name or text[start - 1] not in ("`" if code else " (\u3001\uff08") or ranges[0][1] in _COMMON_PORTS:
            continue
        elif last_path and _names_another_file(document, Span(base + done, code.start if code else base + start)):
            last_path = None
        done = ranges[-1].end()
        if last_path and not is_elsewhere(last_path.of(document.text)):
            for lines in ranges:
                first, last = Span(*lines.span(1)).shifted(base), Span(*lines.span(lines.lastindex or 1)).shifted(base)
                yield _Row(base + start, *last_path, IN_TEXT, *first, *last)


def _ranges(block: Block, position: int, document: Document) -> list[re.Match[str]]:
    text, ranges = block.text, []
    match = _RANGE.match(text, position)
    while match:
        ranges.append(match)
        separator = _SEPARATOR.match(text, match.end())
        match = _RANGE.match(text, separator.end()) if separator else None
        # In prose, a number after a comma and a space may just as well open the next clause.
        if match and text[match.start() - 1] not in ",/" and block.base + position not in document.code_spans:
            match = match if _CLOSES_A_LIST.match(text, match.end()) else None
    return ranges


def _is_file_name(name: str) -> bool:
    folder, _, last = name.rpartition("/")
    return (
        has_extension(name) or _NAMES_WITHOUT_EXTENSION.fullmatch(last) is not None or (bool(folder) and last.isalpha())
    )


def has_unread_numbers(file: File, citation: Citation) -> bool:
    """Whether the citation is followed by a number that may be another of its lines."""
    after = _SEPARATOR.match(file.text, citation.span.end)
    return bool(after and _RANGE.match(file.text, after.end()))


def _names_another_file(document: Document, between: Span) -> bool:
    """Whether a code span here names a file, so that a bare `:342` after it may belong to either."""
    spans = (inline.inner.of(document.text) for inline in document.inlines_in(between) if inline.kind == "code")
    return any(has_extension(text) and ("/" in text or len(text.rpartition(".")[2]) <= 3) for text in spans)
