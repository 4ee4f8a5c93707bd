"""The server's life, and which handler gets each message."""

import asyncio
import gc
import logging
import os
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NoReturn

from lsprotocol import types

from mindlint_lsp.features.completion import TRIGGERS
from mindlint_lsp.protocol import completing, fixing, navigating, pulling, renaming
from mindlint_lsp.protocol.abilities import abilities_of
from mindlint_lsp.protocol.asking import Asked, answer
from mindlint_lsp.protocol.conversion import place_of
from mindlint_lsp.protocol.listening import Listener
from mindlint_lsp.protocol.wire import RedactingFormatter, Wire

_Request = Callable[[Asked, Any], Any]
_NAVIGATION: dict[str, _Request] = {
    types.TEXT_DOCUMENT_HOVER: navigating.on_hover,
    types.TEXT_DOCUMENT_DEFINITION: navigating.on_definition,
    types.TEXT_DOCUMENT_DOCUMENT_LINK: navigating.on_links,
    types.TEXT_DOCUMENT_REFERENCES: navigating.on_references,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: navigating.on_symbols,
    types.TEXT_DOCUMENT_PREPARE_RENAME: renaming.on_prepare_rename,
    types.TEXT_DOCUMENT_RENAME: renaming.on_rename,
}
_AT_ONCE = (types.TEXT_DOCUMENT_COMPLETION, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
_TICK_SECONDS = 2
_FIRST_PARENT = os.getppid()


class Server:
    def __init__(self) -> None:
        self.wire = Wire()
        self._listener = Listener(self.wire)
        self._client, self._projects = self._listener.client, self._listener.client.projects
        self._was_shut_down = False
        self._ticking: asyncio.Task[None] | None = None
        self._on(types.INITIALIZE, self._initialize)
        self._on(types.INITIALIZED, self._initialized)
        self._on(types.SHUTDOWN, self._shut_down)
        self._on(types.EXIT, lambda _: self.end())
        self._on(types.TEXT_DOCUMENT_DID_OPEN, self._did_open)
        self._on(types.TEXT_DOCUMENT_DID_CHANGE, self._did_change)
        self._on(types.TEXT_DOCUMENT_DID_CLOSE, self._did_close)
        self._on(types.TEXT_DOCUMENT_DID_SAVE, lambda params: self._files_changed([params.text_document.uri]))
        self._on(
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            lambda params: self._files_changed([c.uri for c in params.changes]),
        )
        self._on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._did_change_folders)
        self._on(types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._did_change_settings)

    def _on(self, method: str, handler: Callable[[Any], Any], options: Any = None) -> None:
        """pygls sets attributes on a handler, which a bound method cannot take."""
        self.wire.feature(method, options)(lambda params=None: handler(params))

    def _on_async(self, method: str, handler: Callable[[Any], Awaitable[Any]], options: Any = None) -> None:
        async def awaiting(params: Any) -> Any:
            return await handler(params)

        self.wire.feature(method, options)(awaiting)

    def _on_document(self, method: str, request: _Request, options: Any = None) -> None:
        """A request about an open document. For any other, the answer is null."""

        async def handler(params: Any) -> Any:
            uri = params.text_document.uri
            found = self._projects.find(uri, place_of(uri))
            if not found or (method in _NAVIGATION and not self._client.navigates):
                return None
            project, path = found.project, found.buffer.path
            if project.buffers[path].text != found.buffer.text:  # it is also open through a symlink, and differs there
                return None
            return await answer(
                self._client, project, path, lambda asked: request(asked, params), at_once=method in _AT_ONCE
            )

        self._on_async(method, handler, options)

    def _initialize(self, params: types.InitializeParams) -> None:
        uris = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
        self._projects.tops = [place for uri in uris if (place := place_of(uri))]
        self._configure(params.initialization_options)
        client = self._client
        client.abilities = abilities_of(params.capabilities, self.wire.workspace.position_encoding)
        if client.abilities.only_pulls:
            self._answer_pulls()
        kinds = types.CodeActionOptions(code_action_kinds=[fixing.QUICK_FIX, fixing.FIX_ALL])
        self._on_document(
            types.TEXT_DOCUMENT_CODE_ACTION, fixing.on_code_action, kinds if client.abilities.action_literals else None
        )
        fixing.register_commands(client)
        triggers = types.CompletionOptions(trigger_characters=list(TRIGGERS))
        self._on_document(types.TEXT_DOCUMENT_COMPLETION, completing.on_completion, triggers)
        self._on_async(
            types.WORKSPACE_WILL_RENAME_FILES, partial(renaming.on_will_rename_files, client), renaming.EVERY_FILE
        )
        self._on(types.WORKSPACE_DID_RENAME_FILES, lambda _: self._projects.reload(), renaming.EVERY_FILE)
        if client.navigates:
            for method, request in _NAVIGATION.items():
                self._on_document(method, request)

    def _answer_pulls(self) -> None:
        client, reporter = self._client, self._listener.reporter
        options = types.DiagnosticOptions(
            inter_file_dependencies=True, workspace_diagnostics=True, identifier="mindlint"
        )
        self._on_async(types.TEXT_DOCUMENT_DIAGNOSTIC, partial(pulling.pull_one, client, reporter), options)
        self._on_async(types.WORKSPACE_DIAGNOSTIC, partial(pulling.pull_all, client, reporter))

    def _configure(self, settings: Any) -> None:
        settings = settings.get("mindlint", settings) if isinstance(settings, dict) else None
        if isinstance(settings, dict):
            switches = {name: value for name, value in settings.items() if isinstance(value, bool)}
            client, projects = self._client, self._projects
            client.navigates = switches.get("navigation", client.navigates)
            client.has_markdown_server = switches.get("besideMarkdownServer", client.has_markdown_server)
            projects.open_files_only = switches.get("openFilesOnly", projects.open_files_only)

    def _did_change_settings(self, params: types.DidChangeConfigurationParams) -> None:
        self._configure(params.settings)
        self._projects.rehome()

    def _initialized(self, params: types.InitializedParams) -> None:
        if not self._client.abilities.only_pulls:
            self._answer_pulls()  # too late to be announced: a client that pulled as well would show everything twice
        # A client that does not know this command sends it here. Announced, it would clash with VS Code's own.
        self.wire.command(completing.OPEN_THE_NEXT_LEVEL.command)(lambda: None)
        if self._client.abilities.watches_files:
            self._listener.watching.ask_the_client()
        self._projects.rehome()
        self._ticking = asyncio.ensure_future(self._tick())

    async def _tick(self) -> None:
        """Notices what no event tells of: the end of the editor, and a new day, by which a finding may fall due."""
        day = time.localtime().tm_yday
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            # Only the server's own parent is watched: in a container, the client's number means nothing.
            if self.wire.process_id == _FIRST_PARENT != os.getppid():
                self.end()
            if day != time.localtime().tm_yday:
                day = time.localtime().tm_yday
                self._projects.reload()

    def _files_changed(self, uris: list[str]) -> None:
        """An event that names no file may be about any."""
        if uris:
            self._projects.files_changed([place for uri in uris if (place := place_of(uri))])
        else:
            self._projects.reload()

    def _did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {place_of(folder.uri) for folder in params.event.removed}
        added = [place for folder in params.event.added if (place := place_of(folder.uri))]
        self._projects.tops = [top for top in self._projects.tops if top not in removed] + added
        self._projects.rehome()
        self._listener.watching.update()

    def _did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        place = place_of(document.uri)
        if place or (document.uri.startswith("untitled:") and document.language_id == "markdown"):
            self._projects.open(document.uri, place, document.text, document.version)

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if (found := self._projects.find(document.uri, place_of(document.uri))) and params.content_changes:
            self._projects.change(found, params.content_changes[-1].text, document.version)

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._projects.close(params.text_document.uri, place_of(params.text_document.uri))

    def _shut_down(self, params: None) -> None:
        self._was_shut_down = True

    def end(self) -> NoReturn:
        """At once: a thread may be blocked on stdin or on git. Git's readers end when their pipes close."""
        os._exit(0 if self._was_shut_down else 1)


def serve() -> NoReturn:
    gc.set_threshold(20_000, 2, 1)  # an old workspace is a cycle, which only a full collection frees
    sys.setswitchinterval(0.0002)  # a message passes between threads six times, and each waits this long for a busy one
    log = logging.StreamHandler(sys.stderr)
    log.setFormatter(RedactingFormatter())
    logging.basicConfig(handlers=[log], level=logging.ERROR)
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs whole messages, and with them a document's secrets
    protocol_stream, sys.stdout = sys.stdout.buffer, sys.stderr
    server = Server()
    gc.freeze()
    server.wire.start_io(sys.stdin.buffer, protocol_stream)
    server.end()
