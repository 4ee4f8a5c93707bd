"""What can be done about the diagnostics at a place."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic, Range
from mindlint.engine.selection import Selection
from mindlint.sessions.markers import Marker, new_pause_marker, next_pause_path
from mindlint.sessions.reading import reading
from mindlint.text.span import Edit
from mindlint_lsp.features.suppressing import suppression

_MOST_ACTED_ON = 10


class Action(NamedTuple):
    title: str
    diagnostic: Diagnostic
    edits: list[Edit]
    is_preferred: bool = False
    path: str | None = None  # of the file to edit, if it is not the diagnostic's
    new_marker: Marker | None = None


def actions(
    db: Snapshot, selection: Selection, file: File, diagnostics: list[Diagnostic], selected: Range
) -> list[Action]:
    """For the diagnostics on the selected lines, those under the cursor first. No two have the same title."""
    on_the_lines = [d for d in diagnostics if d.range.line <= selected.end_line and selected.line <= d.range.end_line]
    nearest = sorted(on_the_lines, key=lambda diagnostic: _distance(diagnostic.range, selected))[:_MOST_ACTED_ON]
    return _told_apart([action for diagnostic in nearest for action in _for_one(db, selection, file, diagnostic)])


def _distance(marked: Range, selected: Range) -> tuple[int, ...]:
    """Orders by the lines and columns between the two, and then puts the narrowest first."""
    if marked == selected:
        return ()
    if marked[2:] <= selected[:2]:
        gap = selected.line - marked.end_line, selected.column - marked.end_column + 1
    elif selected[2:] < marked[:2]:
        gap = marked.line - selected.end_line, marked.column - selected.end_column
    else:
        gap = 0, 0
    return *gap, marked.end_line - marked.line, marked.end_column - marked.column


def _for_one(db: Snapshot, selection: Selection, file: File, diagnostic: Diagnostic) -> Iterator[Action]:
    for fix in filter(None, (diagnostic.fix, *diagnostic.choices)):
        yield Action(fix.title, diagnostic, [change.edit for change in fix.changes], fix.safe, fix.path)
    if diagnostic.rule == "session/block-count" and (marker := missing_pause_marker(db, file)):
        yield Action(f"Create {marker.path.rpartition('/')[2]}", diagnostic, [], new_marker=marker)
    if edits := suppression(db, selection, file, diagnostic):
        yield Action(f"Suppress {diagnostic.rule} on this line", diagnostic, edits)


def missing_pause_marker(db: Snapshot, file: File) -> Marker | None:
    """The next pause's marker, if a mind file has more blocks than its pauses allow."""
    found = reading(db, file)
    if not found or len(found.mind.blocks) <= found.session.pauses + 1 or not next_pause_path(db, found.session):
        return None
    return new_pause_marker(db, found.session, found.session.pauses + 1)


def _told_apart(found: list[Action]) -> list[Action]:
    """Drops an action that repeats another. Where only the title repeats, the later ones say where they apply."""
    distinct: dict[tuple[str, tuple[Edit, ...]], Action] = {}
    for action in found:
        distinct.setdefault((action.title, tuple(action.edits)), action)
    by_title: dict[str, Action] = {}
    for action in distinct.values():
        line, column = action.diagnostic.range[:2]
        title = f"{action.title} (line {line}, column {column})" if action.title in by_title else action.title
        by_title.setdefault(title, action._replace(title=title))
    return list(by_title.values())
