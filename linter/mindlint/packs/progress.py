"""Which parts of a pack are still to be done, and which are history."""

import sys
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import packs, readers
from mindlint.packs.units import Unit, UnitReader
from mindlint.scope.files import pack_tables, packs_holding
from mindlint.text.span import Regions, Span

_PAST_THE_END = Span(sys.maxsize, sys.maxsize)


def open_units(db: Snapshot, file: File) -> Iterator[tuple[UnitReader, Unit]]:
    """The file's units that are not done. An edit elsewhere in the pack seldom changes them, and is not read."""
    holding = packs_holding(db, file.path)
    for number, reader in enumerate(readers(db) if holding else []):
        if reader.table in holding:
            passed_over = set(_passed_over(db, number).get(file.path, ()))
            yield from ((reader, unit) for unit in reader.units(file) if unit.id_span.start not in passed_over)


@kept
def _passed_over(db: Snapshot, number: int) -> dict[str, list[int]]:
    """By path, the offsets of the ids that a pack's reader finds, but that are done or only mention a unit."""
    pack, found = packs(db)[number], {}
    for file in pack.files:
        if file.path not in pack.refusals:
            left = {unit.id_span.start for unit in pack.units.get(file.path, ()) if not pack.is_done(unit)}
            if others := {unit.id_span.start for unit in pack.reader.units(file)} - left:
                found[file.path] = sorted(others)
    return found


@query
def history_spans(db: Snapshot, file: File) -> Regions:
    """The done units in a file, and their rows in an index. What they say is not held to today."""
    if not file.markdown or not any(table.done for table in pack_tables(db)):
        return Regions([])
    return Regions(_history(db).get(file.path, ()))


@kept
def _history(db: Snapshot) -> dict[str, list[tuple[int, int]]]:
    """By path. A task that is not done may be nested in one that is, so each span gives way to those within it."""
    spans: dict[str, list[tuple[Span, bool]]] = {}
    for pack in packs(db):
        for path, units in pack.units.items():
            spans.setdefault(path, []).extend((unit.span, pack.is_done(unit)) for unit in units)
        if pack.index:
            rows = [(row.span, pack.id_of(row) in pack.group_of_row(row).done) for row in pack.index.rows]
            spans.setdefault(pack.index.file.path, []).extend(rows)
    return {path: done for path, nested in spans.items() if (done := _innermost_done(nested))}


def _innermost_done(nested: list[tuple[Span, bool]]) -> list[tuple[int, int]]:
    found, offset = [], 0
    around: list[tuple[Span, bool]] = []
    for span, is_done in [*sorted(nested, key=lambda pair: (pair[0].start, -pair[0].end)), (_PAST_THE_END, False)]:
        while around and offset < span.start:
            outer, outer_is_done = around[-1]
            end = max(offset, min(outer.end, span.start))
            if outer_is_done and offset < end:
                found.append((offset, end))
            offset = end
            if outer.end <= span.start:
                around.pop()
        around.append((span, is_done))
        offset = span.start
    return found
