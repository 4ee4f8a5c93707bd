"""Applying fixes in memory, again and again until none is left."""

from collections import Counter
from collections.abc import Iterable

from mindlint import limits
from mindlint.db.snapshot import Snapshot
from mindlint.engine.baseline import subtract
from mindlint.engine.diagnostic import Diagnostic, Entry
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.text.source import Source
from mindlint.text.span import Edit, Span


def applicable_edits(diagnostics: Iterable[Diagnostic], *, unsafe: bool) -> list[Edit]:
    """A fix that overlaps an earlier one waits for the next pass. Two fixes may share the very same edit."""
    fixes = [d.fix for d in diagnostics if d.fix and d.fix.changes and (d.fix.safe or unsafe)]
    chosen: set[Edit] = set()
    taken: set[int] = set()
    for fix in fixes:
        edits = {change.edit for change in fix.changes} - chosen
        touched = {offset for edit in edits for offset in _offsets(edit.span)}
        if taken.isdisjoint(touched):
            chosen |= edits
            taken |= touched
    return sorted(chosen)


def _offsets(span: Span) -> range:
    return range(span.start, max(span.end, span.start + 1))


def fixed_source(db: Snapshot, selection: Selection, path: str, known: Counter[Entry], *, unsafe: bool) -> Source:
    """The file with its fixes applied. Findings in the baseline are left as they are."""
    for _ in range(limits.FIX_PASSES):
        edits = applicable_edits(subtract(lint_file(db, selection, path).diagnostics, known), unsafe=unsafe)
        if not edits:
            break
        db = db.overlaid({path: db.file(path).source.edited(edits)})
    return db.file(path).source
