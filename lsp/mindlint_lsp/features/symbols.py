"""A file's outline: a mind file's blocks with their sections, and a pack's units with their fields."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.redaction import redacted, redacted_span
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import units_of
from mindlint.sessions.reading import reading
from mindlint.text.span import Span


class Symbol(NamedTuple):
    name: str
    span: Span
    title: Span  # within `span`
    children: "list[Symbol]"


def symbols(db: Snapshot, file: File) -> list[Symbol]:
    def named(title: Span, end: int, children: list[Symbol], name: str = "") -> Symbol:
        name = name or redacted_span(file, title).partition("\n")[0].strip("#*_ ")
        return Symbol(name or "?", Span(title.start, max(end, title.end)), title, children)

    if found := reading(db, file):
        return [
            named(block.heading, block.span.end, [named(s.title, s.body.end, []) for s in block.sections.values()])
            for block in found.mind.blocks
        ]
    outline = []
    for _, unit in units_of(db, file):
        fields = [named(f.label, f.value.end, [], redacted(f.name, file)) for f in unit.own_fields()]
        outline.append(named(unit.title, unit.span.end, fields)._replace(span=unit.span))
    return outline
