"""Where the pattern of a team's `[[fence]]` matches."""

from typing import TYPE_CHECKING

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.text.span import Span

if TYPE_CHECKING:
    from mindlint.config.tables import FenceTable


def is_fenced(db: Snapshot, table: "FenceTable", file: File) -> bool:
    return db.settings.globs(table.files).match(file.path) and file.path != db.settings.path


def fence_matches(db: Snapshot, table: "FenceTable", file: File) -> list[Span]:
    """The matches in the part of the file that the table is about: its code, its prose, or all of it."""
    composed = file.source.composed
    matches = db.settings.pattern(table.forbid or table.require or "").find_all(composed.text)
    return [span for match in matches if _is_in(table, file, span := composed.original(*match.span()))]


def _is_in(table: "FenceTable", file: File, span: Span) -> bool:
    if table.where == "text" or not file.markdown:
        return True
    text = span.of(file.text)
    return file.document.in_code(span.start + len(text) - len(text.lstrip())) == (table.where == "code")
