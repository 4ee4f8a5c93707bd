"""Getting diagnostics to the client: pushed or pulled, whichever it does, and never both."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from mindlint.db.redaction import redacted
from mindlint_lsp.folder import Folder, Result
from mindlint_lsp.protocol.conversion import Converter

Diagnostics = dict[str, list[types.Diagnostic]]  # by URI


class Reporter:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self.encoding = "utf-16"
        self.pulls = self.refreshes = False
        self._sent: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self._faulty: dict[str, set[str]] = {}  # for each root, the URI of its broken config

    def converted(self, folder: Folder, result: Result) -> list[types.Diagnostic]:
        converter = Converter(folder, result.view, self.encoding)
        return [converter.diagnostic(result.buffer.path, found) for found in result.diagnostics]

    def on_result(self, folder: Folder, result: Result) -> None:
        self._send(result.buffer.uri, result.buffer.version, self.converted(folder, result))

    def _send(self, uri: str, version: int | None, diagnostics: list[types.Diagnostic]) -> None:
        last = self._sent.get(uri)
        self._sent[uri] = version, diagnostics
        if last == (version, diagnostics):
            return
        if not self.pulls:
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))
        elif self.refreshes and last and last[0] == version:  # after an edit, the client asks by itself
            self._server.workspace_diagnostic_refresh(None)

    def on_closed(self, uri: str) -> None:
        if not any(uri in faulty for faulty in self._faulty.values()):
            if not self.pulls:
                self._send(uri, None, [])
            self._sent.pop(uri, None)

    def faults(self, folder: Folder) -> Diagnostics:
        checkout = folder.checkout
        if not checkout or not folder.buffers:
            return {}
        converter = Converter(folder, checkout.saved, self.encoding)
        found = checkout.fault_diagnostics().items()
        return {converter.uri(path): [converter.diagnostic(path, fault) for fault in faults] for path, faults in found}

    def on_load(self, folder: Folder) -> None:
        """A broken config is reported on its file, open or not, and with one message until it is mended."""
        faults, before = self.faults(folder), self._faulty.get(folder.root, set())
        if faults and not before and folder.checkout:
            message = redacted(f"mindlint checks nothing until this is mended: {folder.checkout.fault}")
            self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        self._faulty[folder.root] = set(faults)
        open_uris = {buffer.uri for buffer in folder.buffers.values()}
        for uri in (before | faults.keys()) - open_uris:
            self._sent.setdefault(uri, (None, []))
            self._send(uri, None, faults.get(uri, []))

    def unopened(self, folder: Folder) -> Diagnostics:
        """For a client that pulls: what there is to say of files that it will not ask about."""
        open_uris = {buffer.uri for buffer in folder.buffers.values()}
        return {uri: found for uri, (version, found) in self._sent.items() if version is None and uri not in open_uris}
