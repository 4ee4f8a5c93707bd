"""Who points at a file, a heading or a unit."""

from collections.abc import Iterator
from contextlib import suppress

from mindlint.constants.declared import Constant
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.headings import headings
from mindlint.packs.units import Unit
from mindlint.scope.files import checked_files
from mindlint.text.span import Span
from mindlint_lsp.features.targets import Target, target_at, targets


def references(db: Snapshot, file: File, offset: int, *, with_declaration: bool) -> Iterator[tuple[str, Span]]:
    wanted = target_at(db, file, offset) or _declared_at(db, file, offset)
    for other in filter(None, map(db.readable, checked_files(db, True))):
        with suppress(LimitError):
            spans = sorted({target.span for target in targets(db, other) if _is_same(target, wanted)})
            for span in spans:
                if with_declaration or (other.path, span) != (wanted.path, wanted.place):
                    yield other.path, span
        if other.path not in db.overlay:
            other.drop_syntax()


def _declared_at(db: Snapshot, file: File, offset: int) -> Target:
    """The unit or the heading on this line, or else the file."""
    own_units = (t for t in targets(db, file) if isinstance(t.about, Unit) and t.about.file is file)
    if unit := next((t for t in own_units if isinstance(t.about, Unit) and t.about.title.touches(offset)), None):
        return unit
    heading = next((found.span for found in headings(file) if found.span.touches(offset)), None)
    return Target(Span(offset, offset), file.path, heading)


def _is_same(target: Target, wanted: Target) -> bool:
    if isinstance(wanted.about, Constant):
        return target.about is wanted.about
    if target.path != wanted.path:
        return False
    if wanted.place is None:
        return not isinstance(target.about, Unit | Constant)
    return target.place is not None and (
        target.place.touches(wanted.place.start) or wanted.place.touches(target.place.start)
    )
