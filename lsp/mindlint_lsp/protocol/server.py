"""The server's life, and the notifications that keep its documents in step."""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import Awaitable, Callable, Generator
from typing import Any, NoReturn

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.language_server import lsp_method

import mindlint
from mindlint.db.redaction import redacted
from mindlint.errors import LimitError
from mindlint_lsp.folder import Folder, Result
from mindlint_lsp.protocol import requests
from mindlint_lsp.protocol.conversion import Converter, place_of
from mindlint_lsp.protocol.reporting import Reporter
from mindlint_lsp.workspace import Workspace

_POLL_SECONDS = 1.0
_Request = Callable[[requests.Asked, Any], Awaitable[Any]]
_NAVIGATION: dict[str, _Request] = {
    types.TEXT_DOCUMENT_HOVER: requests.on_hover,
    types.TEXT_DOCUMENT_DEFINITION: requests.on_definition,
    types.TEXT_DOCUMENT_DOCUMENT_LINK: requests.on_links,
    types.TEXT_DOCUMENT_REFERENCES: requests.on_references,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: requests.on_symbols,
}


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Generator[Any, Any, None]:
        """pygls's own copy of the text is never read, and fails on another spelling of the URI."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class _Transport(LanguageServer):
    def report_server_error(self, error: Exception, source: Any) -> None:
        """To the log. By default it would be a pop-up."""
        logging.error("%s", redacted(f"{type(error).__name__}: {error}"))


class Server:
    def __init__(self) -> None:
        # Incremental sync corrupts text that holds U+2028 or a form feed.
        self.transport = _Transport(
            "mindlint",
            mindlint.__version__,
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=_Protocol,
        )
        self.reporter = reporter = Reporter(self.transport)
        self.workspace = Workspace(lambda root: Folder(root, self._on_result, reporter.on_load), reporter.on_load)
        self.navigates = True
        self.was_shut_down = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._on(types.INITIALIZE, self._initialize)
        self._on(types.INITIALIZED, self._initialized)
        self._on(types.SHUTDOWN, lambda _: setattr(self, "was_shut_down", True))
        self._on(types.EXIT, lambda _: self.end())
        self._on(types.TEXT_DOCUMENT_DID_OPEN, self._did_open)
        self._on(types.TEXT_DOCUMENT_DID_CHANGE, self._did_change)
        self._on(types.TEXT_DOCUMENT_DID_CLOSE, self._did_close)
        self._on(types.TEXT_DOCUMENT_DID_SAVE, lambda _: self._start(self._look_at_disk()))
        self._on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: self._start(self._look_at_disk()))
        self._on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._did_change_folders)
        self._on(types.WORKSPACE_DID_CHANGE_CONFIGURATION, lambda params: self._configure(params.settings))

    def _on_result(self, folder: Folder, result: Result) -> None:
        for buffer in self.workspace.buffers_of(folder, result.buffer.path):
            if buffer.text == result.buffer.text:
                self.reporter.on_result(folder, result._replace(buffer=buffer))

    def _on(self, method: str, handler: Callable[[Any], Any], options: Any = None) -> None:
        """pygls sets attributes on a handler, which a bound method cannot take."""
        self.transport.feature(method, options)(lambda params=None: handler(params))

    def _answer(self, method: str, request: _Request, options: Any = None) -> None:
        async def handler(params: Any) -> Any:
            uri = params.text_document.uri
            if not (found := self.workspace.find(uri, place_of(uri))) or (method in _NAVIGATION and not self.navigates):
                return None
            folder, buffer = found.folder, found.buffer
            view = await folder.view()
            if not folder.checkout or folder.buffers.get(buffer.path, buffer).text != buffer.text:
                return None
            converter = Converter(folder, view, self.reporter.encoding)
            try:
                return await request(requests.Asked(folder.checkout, view, buffer, converter, self.navigates), params)
            except (LimitError, OSError):
                return None  # the file's diagnostics say why

        self.transport.feature(method, options)(handler)

    def _initialize(self, params: types.InitializeParams) -> None:
        uris = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
        self.workspace.tops = [place for uri in uris if (place := place_of(uri))]
        self._configure(params.initialization_options)
        documents, workspace = params.capabilities.text_document, params.capabilities.workspace
        encoding: Any = self.transport.workspace.position_encoding
        self.reporter.encoding = getattr(encoding, "value", encoding)
        self.reporter.pulls = bool(documents and documents.diagnostic is not None)
        self.reporter.refreshes = bool(workspace and workspace.diagnostics and workspace.diagnostics.refresh_support)
        if self.reporter.pulls:

            async def pull(params: types.DocumentDiagnosticParams) -> types.RelatedFullDocumentDiagnosticReport:
                return await self._pull(params.text_document.uri)

            options = types.DiagnosticOptions(
                inter_file_dependencies=True, workspace_diagnostics=False, identifier="mindlint"
            )
            self.transport.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(pull)
        kinds = types.CodeActionOptions(code_action_kinds=["quickfix", requests.FIX_ALL])
        self._answer(types.TEXT_DOCUMENT_CODE_ACTION, requests.on_code_action, kinds)
        self._answer(
            types.TEXT_DOCUMENT_COMPLETION,
            requests.on_completion,
            types.CompletionOptions(trigger_characters=[*"[(#/`@"]),
        )
        for method, request in _NAVIGATION.items() if self.navigates else ():
            self._answer(method, request)

    def _configure(self, settings: Any) -> None:
        settings = settings.get("mindlint", settings) if isinstance(settings, dict) else None
        if isinstance(settings, dict) and isinstance(settings.get("navigation"), bool):
            self.navigates = settings["navigation"]

    def _initialized(self, params: types.InitializedParams) -> None:
        workspace = self.transport.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            registration = types.Registration("mindlint-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.transport.client_register_capability(types.RegistrationParams([registration]))
        self._start(self._poll())

    def _start(self, work: Any) -> None:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)

    async def _poll(self) -> None:
        """Some clients watch no files, and none watches git's."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if _has_ended(self.transport.process_id):
                self.end()
            await self._look_at_disk()

    async def _look_at_disk(self) -> None:
        self.workspace.rehome()
        for folder in list(self.workspace.folders.values()):
            await folder.poll()

    def _did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {place_of(folder.uri) for folder in params.event.removed}
        added = [place for folder in params.event.added if (place := place_of(folder.uri))]
        self.workspace.tops = [top for top in self.workspace.tops if top not in removed] + added
        self.workspace.rehome()

    def _did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        place = place_of(document.uri)
        if place or (document.uri.startswith("untitled:") and document.language_id == "markdown"):
            self.workspace.open(document.uri, place, document.text, document.version)
            self._start(self._look_at_disk())

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if (found := self.workspace.find(document.uri, place_of(document.uri))) and params.content_changes:
            self.workspace.change(found, params.content_changes[-1].text, document.version)

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        if found := self.workspace.find(uri, place_of(uri)):
            self.workspace.close(uri, place_of(uri))
            self.reporter.on_closed(found.buffer.uri)

    async def _pull(self, uri: str) -> types.RelatedFullDocumentDiagnosticReport:
        if not (found := self.workspace.find(uri, place_of(uri))):
            return types.RelatedFullDocumentDiagnosticReport(items=[])
        folder, buffer, _ = found
        result = folder.results.get(buffer.path)
        if not self.reporter.refreshes or not result or result.buffer.text != buffer.text:
            await folder.poll()  # there may be no way to correct the answer later
            await folder.settled()
            result = folder.results.get(buffer.path)
        others = {
            uri: types.FullDocumentDiagnosticReport(items=items)
            for uri, items in self.reporter.unopened(folder).items()
        }
        items = self.reporter.converted(folder, result) if result else []
        return types.RelatedFullDocumentDiagnosticReport(items=items, related_documents=others or None)

    def end(self) -> NoReturn:
        """At once: a thread may be blocked on stdin or on git. Git's readers end when their pipes close."""
        os._exit(0 if self.was_shut_down else 1)


def _has_ended(process_id: int | None) -> bool:
    """Only the server's own parent is watched: in a container, the client's number means nothing."""
    return process_id == _FIRST_PARENT != os.getppid()


_FIRST_PARENT = os.getppid()


def serve() -> NoReturn:
    gc.set_threshold(20_000, 20, 20)
    logging.basicConfig(stream=sys.stderr, level=logging.ERROR)
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs whole messages, and with them a document's secrets
    protocol_stream, sys.stdout = sys.stdout.buffer, sys.stderr
    server = Server()
    gc.freeze()
    server.transport.start_io(sys.stdin.buffer, protocol_stream)
    server.end()
