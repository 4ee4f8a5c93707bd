"""A reference to a section of another file, and the heading that it means."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.fences import swallowed_titles
from mindlint.markdown.headings import Heading, headings, numbered_headings
from mindlint.references.path_mentions import PathMention
from mindlint.references.reference import UNJUDGED, Resolution
from mindlint.references.resolver import resolve_cited
from mindlint.references.section_mentions import SectionRow, section_rows
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import bare

_NUMBERING = "0123456789 "
_CLAUSE_NUMBER = lazy(r"(?m)^[-*>| ]*+([0-9]++(?:\.[0-9]++)++)")


class SectionReference(PathMention):
    """It is missing if its file is there and lacks the section. A missing file is the path's own fault."""

    kind = "section"

    def __init__(self, file: File, row: SectionRow) -> None:
        name = Span(row.name_start, row.name_end)
        super().__init__(file, Span(row.start, row.name_end), Span(row.path_start, row.path_end), name)
        self.name, self.by_number = name.of(file.text), bool(row.by_number)

    def resolve(self, db: Snapshot) -> Resolution:
        target = db.readable(resolve_cited(db, self.file, self.written).found or "")
        if not target:
            return UNJUDGED
        try:
            resolution = (_by_number if self.by_number else _by_title)(target, self.name)
            return UNJUDGED if resolution.state == "missing" and swallowed_titles(target) else resolution
        except LimitError:
            return UNJUDGED  # reported on that file

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        """In a link, the path is the link's to change."""
        links = (inline for inline in self.file.document.inlines_in(self.file.source.line_at(self.target_span.start)))
        is_linked = any(link.kind == "link" and link.span.touches(self.target_span.start) for link in links)
        return [] if is_linked else super().respell(db, path, folder)


@query
def section_references(file: File) -> list[SectionReference]:
    return [SectionReference(file, row) for row in section_rows(file)]


class _Numbering(NamedTuple):
    headings: dict[str, Heading]  # a number that has only subsections leads to the first of them
    depth: int  # the most dots in a plain number
    is_in_use: bool


@query
def _numbering(file: File) -> _Numbering:
    numbered = numbered_headings(file)
    by_number = {number: found.heading for number, found in numbered.items()}
    for number, found in numbered.items():
        while number := number.rpartition(".")[0]:
            by_number.setdefault(number, found.heading)
    plain = [number for number, found in numbered.items() if found.plainly]
    sections = [own for own in plain if own.count(".") < 2 and len(own.partition(".")[0]) < 4]  # no version or year
    is_in_use = len(sections) > 1 or any(numbered[own].set_off for own in sections)
    return _Numbering(by_number, max((number.count(".") for number in plain), default=-1), is_in_use)


def _by_number(target: File, number: str) -> Resolution:
    numbering = _numbering(target)
    heading = numbering.headings.get(number)
    if not heading and number.count(".") > numbering.depth:  # then its last part counts a list's items
        heading = numbering.headings.get(number.rpartition(".")[0])
    if heading:
        return Resolution("found", target.path, heading.span)
    is_missing = numbering.is_in_use and number not in _numbered_lines(target)
    return Resolution("missing", target.path) if is_missing else UNJUDGED


@query
def _numbered_lines(file: File) -> set[str]:
    """The numbers such as 6.4.1 that open an item or a paragraph, as the clauses of a contract do."""
    return set(_CLAUSE_NUMBER.findall(file.text))


class _Titles:
    """A file's headings by their bare titles."""

    def __init__(self, file: File) -> None:
        self._by_title: dict[str, Heading] = {}
        self._by_words: dict[str, Heading] = {}  # without the number
        for heading in headings(file):
            title = bare(heading.title(file))
            self._by_title.setdefault(title, heading)
            self._by_words.setdefault(title.lstrip(_NUMBERING), heading)
        self._lines = "\n".join(["", *self._by_title, ""])

    def holding(self, wanted: str) -> Heading | None:
        start = -1 if wanted in self._by_title else self._lines.find(wanted)
        if start >= 0:
            wanted = self._lines[self._lines.rfind("\n", 0, start) + 1 : self._lines.find("\n", start)]
        return self._by_title.get(wanted)

    def opening(self, wanted: str) -> Heading | None:
        words = wanted.lstrip(_NUMBERING)
        return next(filter(None, (self._by_words.get(words[:end]) for end in range(len(words), 0, -1))), None)


@query
def _titles(file: File) -> _Titles:
    return _Titles(file)


def _by_title(target: File, name: str) -> Resolution:
    """Outside a code span nothing says where the title ends, so either may hold the other."""
    wanted, titles = bare(name), _titles(target)
    if not wanted or any(mark in name for mark in "<{$"):
        return UNJUDGED
    heading = titles.holding(wanted) or titles.opening(wanted)
    return Resolution("found", target.path, heading.span) if heading else Resolution("missing", target.path)
