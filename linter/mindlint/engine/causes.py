"""The place in a change that made a line false, where that is not the line itself."""

from difflib import SequenceMatcher

from mindlint.db.query import query
from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic, Location, Range
from mindlint.references.listing import references_in
from mindlint.references.reference import Reference, Resolution
from mindlint.references.successors import successor
from mindlint.text.words import nfc

_START = Range(1, 1, 1, 1)


def with_its_cause(db: Snapshot, base: str, path: str, found: Diagnostic) -> Diagnostic:
    """The finding with that place, from what it pointed at in `base`, or else from its own related places."""
    file = db.file(path)
    start = file.source.line_span(found.range.line).start + found.range.column - 1
    here = (one for one in _by_line(db, path).get(found.range.line, ()) if one.span.touches(start))
    causes = (_change_to(db, base, reference.resolve(db.at(base))) for reference in here)
    if cause := next(filter(None, causes), None):
        same = [place for place in found.related if (place.path, place.range.line) == (cause.path, cause.range.line)]
        return (
            found._replace(broken_at=same[0])
            if same
            else found._replace(related=(*found.related, cause), broken_at=cause)
        )
    changed = (place for place in found.related if place.path != found.path and db.differs_from(base, place.path))
    return found._replace(broken_at=next(changed, None))


@query
def _by_line(db: Snapshot, path: str) -> dict[int, list[Reference]]:
    file, by_line = db.file(path), dict[int, list[Reference]]()
    for reference in references_in(db, file):
        by_line.setdefault(file.source.line_of(reference.span.start), []).append(reference)
    return by_line


def _change_to(db: Snapshot, base: str, then: Resolution) -> Location | None:
    if not then.found:
        return None
    past = db.at(base)
    if not db.tree.exists(then.path):
        moved = successor(db, nfc(then.path))
        if moved and moved.proven:
            return Location(redacted(_first_file(db, moved.path)), _START, redacted(f"{then.path} moved here"))
        return Location(redacted(_first_file(past, then.path)), _START, redacted(f"{then.path} was deleted"))
    old, new = past.readable(then.path), db.readable(then.path)
    if not old or not new or not (hunks := _hunks(db, base, then.path)):
        return None
    old_line = old.source.line_of(then.place.start) if then.place else 1
    line = min(max((new_line for at, new_line in hunks if at <= old_line), default=hunks[0][1]), new.source.line_count)
    span = new.source.line_span(line := max(line, 1))
    return Location(redacted(then.path), Range(line, 1, line, span.end - span.start + 1), "it was changed here")


def _first_file(db: Snapshot, path: str) -> str:
    """A pull request can show a note only on a file."""
    return path if db.tree.file_at(path) else next(iter(db.tree.walk(path)), path)


@query
def _hunks(db: Snapshot, base: str, path: str) -> list[tuple[int, int]]:
    """The line at which each change to a file starts, in its old version and in its new."""
    if not db.differs_from(base, path):
        return []
    old, new = (version.file(path).text.split("\n") for version in (db.at(base), db))
    return [(i + 1, j + 1) for kind, i, _, j, _ in SequenceMatcher(None, old, new).get_opcodes() if kind != "equal"]
