"""Who points at a file, a heading, a unit or a declaration."""

from collections.abc import Iterator
from contextlib import suppress

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.headings import headings
from mindlint.scope.files import checked_files
from mindlint.text.span import Span
from mindlint_lsp.features.targets import (
    SEARCHED_KINDS,
    ConstantName,
    Target,
    UnitName,
    all_references,
    target_at,
    targets,
    unit_names,
)


def references(db: Snapshot, file: File, offset: int, *, with_declaration: bool) -> Iterator[tuple[str, Span]]:
    origin = target_at(db, file, offset)
    path, place = (origin.path, origin.place) if origin else (file.path, _declared_at(db, file, offset))
    name = origin.reference.written if origin else None
    for other in filter(None, map(db.readable, checked_files(db, True))):
        with suppress(LimitError):
            listed = (one for one in all_references(db, other) if one.kind not in SEARCHED_KINDS or one.written == name)
            spans = {target.span for target in targets(db, listed) if _leads_to(target, origin, path, place)}
            for span in sorted(spans):
                if with_declaration or (other.path, span) != (path, place):
                    yield other.path, span
        if other.path not in db.overlay:
            other.drop_syntax()


def _declared_at(db: Snapshot, file: File, offset: int) -> Span | None:
    """The id of the unit whose title is here, or else the heading."""
    units = (name.unit for name in unit_names(db, file) if name.unit.file.path == file.path)
    ids = (unit.id_span for unit in units if unit.title.touches(offset))
    return next(ids, None) or next((found.span for found in headings(file) if found.span.touches(offset)), None)


def _leads_to(target: Target, origin: Target | None, path: str, place: Span | None) -> bool:
    if origin and isinstance(origin.reference, ConstantName):
        return isinstance(target.reference, ConstantName) and target.reference.constant is origin.reference.constant
    if target.path != path:
        return False
    if place is None:
        return not isinstance(target.reference, UnitName | ConstantName)
    return target.place is not None and (target.place.touches(place.start) or place.touches(target.place.start))
