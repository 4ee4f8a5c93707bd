"""Where a file's references lead: those that the linter lists, and the names of units and constants."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mindlint.constants.declared import Constant, constants, mentions_in
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import Pack, packs_of
from mindlint.packs.units import Unit
from mindlint.references.citation_references import CitationReference
from mindlint.references.listing import references_in
from mindlint.references.reference import Reference, Resolution
from mindlint.sessions.pointer_references import run_pointers
from mindlint.text.span import Span

# To resolve one of these takes a search of the project's code or manifests.
SEARCHED_KINDS = ("symbol", "command", "version")


class UnitName(Reference):
    kind = "unit"

    def __init__(self, file: File, span: Span, pack: Pack, unit: Unit) -> None:
        super().__init__(file, span, span)
        self.pack, self.unit = pack, unit

    def resolve(self, db: Snapshot) -> Resolution:
        return Resolution("found", self.unit.file.path, self.unit.id_span)


class ConstantName(Reference):
    """One that counts files has no home, and leads to the root."""

    kind = "constant"

    def __init__(self, file: File, span: Span, constant: Constant) -> None:
        super().__init__(file, span, span)
        self.constant = constant

    def resolve(self, db: Snapshot) -> Resolution:
        home = self.constant.home
        return Resolution("found", home.file.path, home.span) if home.file else Resolution("found")


class Target(NamedTuple):
    reference: Reference
    span: Span  # all of the reference, or one range of a citation
    path: str  # of a file or a folder
    place: Span | None  # within that file


def path_references(db: Snapshot, file: File) -> list[Reference]:
    """Those that are resolved without a search."""
    listed = (reference for reference in references_in(db, file) if reference.kind not in SEARCHED_KINDS)
    return [*listed, *run_pointers(db, file)]


def all_references(db: Snapshot, file: File) -> list[Reference]:
    return [*_constant_names(db, file), *unit_names(db, file), *references_in(db, file), *run_pointers(db, file)]


def targets(db: Snapshot, references: Iterable[Reference]) -> Iterator[Target]:
    """Of those that lead somewhere."""
    for reference in references:
        resolution = reference.resolve(db)
        if resolution.state != "found":
            continue
        if isinstance(reference, CitationReference):
            for index, (lines, place) in enumerate(zip(reference.citation.ranges, reference.places(db), strict=False)):
                span = Span(lines.first_span.start if index else reference.span.start, lines.last_span.end)
                yield Target(reference, span, resolution.path, place)
        else:
            yield Target(reference, reference.span, resolution.path, resolution.place)


def target_at(db: Snapshot, file: File, offset: int) -> Target | None:
    """One that leads to a place in a file comes first, and then the narrowest."""
    near = (reference for reference in all_references(db, file) if reference.span.touches(offset))
    touching = (target for target in targets(db, near) if target.span.touches(offset))
    return min(touching, key=lambda target: (target.place is None, target.span.end - target.span.start), default=None)


def unit_names(db: Snapshot, file: File) -> Iterator[UnitName]:
    for pack in packs_of(db, file):
        units = pack.group_of(file.path).units
        for named in pack.reader.ids_in(file.text):
            if unit := units.get(named.id):
                yield UnitName(file, named.span, pack, unit)


def _constant_names(db: Snapshot, file: File) -> Iterator[ConstantName]:
    yield from (ConstantName(file, mention.span, mention.constant) for mention in mentions_in(db, file))
    for constant in constants(db):
        composed = file.source.composed
        for name in re.finditer(rf"(?a)(?<![\w-]){re.escape(constant.name)}(?![\w-])", composed.text):
            yield ConstantName(file, composed.original(*name.span()), constant)
