"""Which lines are not committed yet. Doubts are shown on those."""

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.text.span import Span
from mindlint.text.words import nfc


def wants_doubts(db: Snapshot, file: File, span: Span) -> bool:
    """Whether a doubt here would be shown: the line is not committed, or all doubts were asked for."""
    return db.wants_all_doubts() or (
        db.history.in_repository() and is_new_line(db, file, file.source.line_of(span.start))
    )


@query
def is_new_line(db: Snapshot, file: File, line: int) -> bool:
    """Whether the newest commit has no such line in this file, however it is indented."""
    return nfc(file.source.line_span(line).of(file.text)).strip() not in _committed_lines(db, file.path)


@query
def _committed_lines(db: Snapshot, path: str) -> set[str]:
    return set(map(str.strip, (db.history.committed_text(path) or "").split("\n")))
