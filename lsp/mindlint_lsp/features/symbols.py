"""A file's outline: a mind file's blocks with their sections, and a pack's units with their fields."""

import re
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import headings
from mindlint.packs.pack import units_of
from mindlint.sessions.reading import reading
from mindlint.text.span import Span


class Symbol(NamedTuple):
    name: str
    span: Span
    title: Span  # within `span`
    children: "list[Symbol]"


def title_of(file: File, span: Span) -> str:
    """The first line of a title, without the marks that make it a heading or bold."""
    line = span.of(file.text).partition("\n")[0].lstrip("# ").rstrip()
    return re.sub(r"^(\*\*|__)(.*)\1$", r"\2", line).strip()


def symbols(db: Snapshot, file: File, *, with_headings: bool = True) -> list[Symbol]:
    """Any markdown server lists the headings, so those can be left out."""

    def named(title: Span, end: int, children: list[Symbol], name: str = "") -> Symbol:
        return Symbol(name or title_of(file, title) or "?", Span(title.start, max(end, title.end)), title, children)

    outline = []
    if found := reading(db, file):
        for block in found.mind.blocks:
            sections = [named(section.title, section.body.end, []) for section in block.sections.values()]
            outline.append(named(block.heading, block.span.end, sections))
    else:
        for _, unit in units_of(db, file):
            fields = [named(field.label, field.value.end, [], field.name) for field in unit.own_fields()]
            outline.append(named(unit.title, unit.span.end, fields)._replace(span=unit.span))
    listed_elsewhere = set() if with_headings else {heading.start for heading in headings(file)}
    return [symbol for symbol in outline if symbol.title.start not in listed_elsewhere]
