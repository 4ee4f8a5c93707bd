"""Between mindlint's values and the protocol's. Positions are converted here and nowhere else."""

import re
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls import uris

from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import DOUBT, Diagnostic, Range
from mindlint.engine.selection import Selection
from mindlint.text.source import Source
from mindlint.text.span import Edit, Span
from mindlint_lsp.rule_pages import page_of
from mindlint_lsp.state import Buffer

_DRIVE = re.compile(r"(?i)file:/+([a-z])(?::|%3A)")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}


def place_of(uri: str) -> str | None:
    """Where a `file:` URI is on disk."""
    place = uris.to_fs_path(uri) if uri.lower().startswith("file:") else None
    # pygls lowers a drive's letter, and a closed file's URI would then be spelt unlike the editor's own.
    drive = _DRIVE.match(uri)
    return drive[1] + place[1:] if drive and place and place[1:2] == ":" else place


class Converter:
    """For one view of one project."""

    def __init__(self, view: Snapshot, buffers: dict[str, Buffer], encoding: str, spell: Callable[[str], str]) -> None:
        """`spell` turns a real path into the one by which the editor knows the file."""
        self.view, self._buffers, self._spell = view, buffers, spell
        self._codec, self._unit = _CODECS[encoding]

    def uri(self, path: str) -> str:
        """An open file keeps the editor's own spelling."""
        buffer = self._buffers.get(path)
        return buffer.uri if buffer else Path(self._spell(self.view.tree.disk.absolute(path))).as_uri()

    def _source(self, path: str) -> Source:
        if overlay := self.view.overlay.get(path):
            return overlay
        file = self.view.readable(path)
        return file.source if file else Source(b"")

    def _width(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec, "surrogatepass")) // self._unit

    def _line(self, path: str, line: int) -> tuple[str, str]:
        """A BOM that the editor counts and mindlint does not, and the line's text."""
        source, buffer = self._source(path), self._buffers.get(path)
        bom = "\ufeff" if line == 1 and buffer and buffer.text.startswith("\ufeff") else ""
        return bom, source.line_span(line).of(source.text)

    def _position(self, path: str, line: int, column: int) -> types.Position:
        bom, text = self._line(path, line)
        return types.Position(line - 1, self._width(bom + text[: column - 1]))

    def range(self, path: str, place: Range | Span) -> types.Range:
        if isinstance(place, Span):
            source = self._source(path)
            place = Range(*source.position(place.start), *source.position(place.end))
        return types.Range(self._position(path, *place[:2]), self._position(path, *place[2:]))

    def offset(self, path: str, position: types.Position) -> int:
        """A position past the end of a line, or of the text, is that end."""
        bom, text = self._line(path, position.line + 1)
        before = (bom + text).encode(self._codec, "surrogatepass")[: position.character * self._unit]
        columns = len(before.decode(self._codec, "ignore").removeprefix(bom))
        return self._source(path).line_span(position.line + 1).start + columns

    def location(self, path: str, place: Range | Span | None) -> types.Location:
        return types.Location(self.uri(path), self.range(path, place or Span(0, 0)))

    def edit(self, path: str, edit: Edit) -> types.TextEdit:
        newline = "\r\n" if self._source(path).crlf else "\n"
        return types.TextEdit(self.range(path, edit.span), edit.text.replace("\n", newline))

    def workspace_edit(self, edits: dict[str, list[Edit]]) -> types.WorkspaceEdit:
        """`edits` are by path."""
        changes = {self.uri(path): [self.edit(path, edit) for edit in own] for path, own in edits.items()}
        return types.WorkspaceEdit(changes=changes)

    def diagnostic(self, path: str, found: Diagnostic, selection: Selection) -> types.Diagnostic:
        related = [types.DiagnosticRelatedInformation(self.location(r.path, r.range), r.message) for r in found.related]
        page = page_of(selection.rule(found.rule)) if found.rule in selection.names else None
        is_doubt = (found.rule, found.severity) == (DOUBT, "info")
        return types.Diagnostic(
            range=self.range(path, found.range),
            message=found.message + (f"\n{found.help}" if found.help else ""),
            severity=types.DiagnosticSeverity.Hint if is_doubt else _SEVERITIES[found.severity],
            code=found.rule,
            code_description=types.CodeDescription(Path(page).as_uri()) if page else None,
            source="mindlint",
            related_information=related or None,
        )
