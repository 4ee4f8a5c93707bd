"""Everything in a file that leads somewhere, as the linter's own resolver sees it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.constants.declared import Constant, constants, mentions_in
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import anchor_key, anchors
from mindlint.markdown.links import destination, links, wiki_links
from mindlint.packs.pack import packs_of
from mindlint.packs.units import Unit
from mindlint.references.citations import citations
from mindlint.references.drift import resolve_citation
from mindlint.references.path_mentions import path_mentions
from mindlint.references.resolver import resolve_link, resolve_wiki_link
from mindlint.references.sections import section_references
from mindlint.scope.imports import import_depths, imports_of
from mindlint.sessions.pointers import pointers_of
from mindlint.sessions.reading import reading
from mindlint.text.span import Span


class Lines(NamedTuple):
    first: int
    last: int


class Target(NamedTuple):
    span: Span
    path: str | None  # of a file or a folder; None for a constant that counts files
    place: Span | None = None  # within that file
    about: Lines | Unit | Constant | None = None  # with a place and none of these, it is a section


def targets(db: Snapshot, file: File) -> list[Target]:
    found = list(_constants(db, file))
    if file.markdown:
        for finder in (_citations, _sections, _links, _paths, _pointers, _units):
            found += finder(db, file)
    return found


def target_at(db: Snapshot, file: File, offset: int) -> Target | None:
    """The narrowest, and among equals the one that says most."""
    touching = (target for target in targets(db, file) if target.span.touches(offset))
    return min(touching, key=lambda target: (target.place is None, target.span.end - target.span.start), default=None)


def _citations(db: Snapshot, file: File) -> Iterator[Target]:
    for citation in citations(file):
        if cited := db.readable(resolve_citation(db, file, citation).found or ""):
            for index, lines in enumerate(citation.ranges):
                span = Span(lines.first_span.start if index else citation.span.start, lines.last_span.end)
                place = cited.source.line_span(max(lines.first, 1))
                yield Target(span, cited.path, place, Lines(lines.first, lines.last))


def _sections(db: Snapshot, file: File) -> Iterator[Target]:
    for reference in section_references(file):
        if (resolution := reference.resolve(db)).found:
            yield Target(reference.span, resolution.path, resolution.place)


def _links(db: Snapshot, file: File) -> Iterator[Target]:
    for link in links(file):
        written = destination(file, link)
        if (path := resolve_link(db, file, written.path).found) is not None:
            other = db.readable(path) if written.fragment else None
            anchor = anchors(other).get(anchor_key(written.fragment)) if other and other.markdown else None
            yield Target(link.span, path, anchor.span if anchor else None)
    for link in wiki_links(file):
        if path := resolve_wiki_link(db, file, link.target.of(file.text)).found:
            yield Target(link.span, path)


def _paths(db: Snapshot, file: File) -> Iterator[Target]:
    for mention in path_mentions(file):
        if path := mention.resolve(db).found:
            yield Target(mention.span, path)
    if file.path in import_depths(db):
        yield from (Target(found.span, found.target) for found in imports_of(db, file) if found.state != "missing")


def _pointers(db: Snapshot, file: File) -> Iterator[Target]:
    if found := reading(db, file):
        for block in found.mind.blocks:
            for item in found.mind.items(block, "E", db.settings.vocabulary):
                pointers = pointers_of(db, found.session, found.mind, item)
                yield from (Target(pointer.span, pointer.path) for pointer in pointers if pointer.state == "exists")


def _units(db: Snapshot, file: File) -> Iterator[Target]:
    for pack in packs_of(db, file):
        units = pack.group_of(file.path).units
        for named in pack.reader.ids_in(file.text):
            if unit := units.get(named.id):
                yield Target(named.span, unit.file.path, unit.id_span, unit)


def _constants(db: Snapshot, file: File) -> Iterator[Target]:
    spans = [(mention.constant, mention.span) for mention in mentions_in(db, file)]
    for constant in constants(db):
        composed = file.source.composed
        names = re.finditer(rf"(?a)(?<![\w-]){re.escape(constant.name)}(?![\w-])", composed.text)
        spans += [(constant, composed.original(*name.span())) for name in names]
    for constant, span in spans:
        yield Target(span, constant.home.file.path if constant.home.file else None, constant.home.span, constant)
