"""For a fence with `exists`: the file names that its pattern finds, and that lead nowhere."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.links import links
from mindlint.scope.files import files_matching
from mindlint.system.paths import base_name, is_markdown, joined
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span
from mindlint.text.words import nfc

if TYPE_CHECKING:
    from mindlint.config.tables import FenceTable

_WRITTEN_TO = lazy(r"""(?:>|\btee(?: -a)? |\btouch |\bOut-File )[ \t]*["']?([^\s"'<>|;&)]{1,300})""")


def missing_files(db: Snapshot, table: "FenceTable", file: File, spans: list[Span]) -> Iterator[tuple[Span, str]]:
    """Each with its place. One that a fenced script writes, or that git ignores, need not be there yet."""
    linked = Regions(link.span for link in links(file)) if file.markdown else Regions([])  # `ref/link` judges those
    for span in spans:
        path = _fixed_part(file.text, span)
        if not path or span.start in linked or _is_there(db, file, path):
            continue
        if base_name(path) not in _outputs(db, tuple(table.files)):
            yield span, path


def _fixed_part(text: str, span: Span) -> str | None:
    """The path less any variable that leads it. None for a URL, an absolute path or a name that is made at run time."""
    written, before = nfc(span.of(text)), text[span.start - 1 : span.start]
    if before == "$" or (before in ("}", ")") and written.startswith("/")):
        written = written.partition("/")[2]
    elif before in ("}", ")", "*", ">", "~", "%") or written.startswith("/"):
        return None
    return re.sub(r"^(?:\.\.?/)+", "", written)


def _is_there(db: Snapshot, file: File, path: str) -> bool:
    """A script may run from any folder, so the path may be the tail of one."""
    places = list(filter(None, (joined(base, path) for base in (file.folder, ""))))
    return any(map(db.tree.exists, places)) or bool(db.tree.ending_with(path)) or any(map(db.tree.is_ignored, places))


@query
def _outputs(db: Snapshot, globs: tuple[str, ...]) -> set[str]:
    scripts = filter(None, (db.readable(path) for path in files_matching(db, list(globs)) if not is_markdown(path)))
    return {base_name(nfc(path)) for script in scripts for path in _WRITTEN_TO.findall(script.text)}
