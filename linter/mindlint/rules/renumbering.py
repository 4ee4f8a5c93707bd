"""A line that is not committed counts as up to date. So a fix that touches a line must mend every citation on it."""

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.citations import has_unread_numbers
from mindlint.references.drift import drifts_on_line
from mindlint.rules.base import Fix
from mindlint.scope.files import speaks_of_now

_MOST_ON_A_LINE = 100


def with_citations_mended(db: Snapshot, file: File, offset: int, fix: Fix) -> Fix | None:
    """None where one of the citations on the line at `offset` cannot be mended."""
    if not file.markdown or not speaks_of_now(db, file.path):
        return fix
    drifts = [drift for drift in drifts_on_line(db, file, file.source.line_of(offset)) if drift.since]
    if len(drifts) > _MOST_ON_A_LINE or not all(drift.now for drift in drifts):
        return None
    edits = {*fix.edits, *(edit for drift in drifts for edit in drift.edits())}
    is_sure = all(drift.confirmed for drift in drifts) and not (
        drifts and has_unread_numbers(file, file.source.line_at(offset))
    )
    return Fix(fix.title, sorted(edits), fix.safe and is_sure)
