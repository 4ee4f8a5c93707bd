"""Getting diagnostics to the client. They are pushed, unless the client can only pull."""

import asyncio
import os
from typing import NamedTuple

from lsprotocol import types

from mindlint.engine.diagnostic import Diagnostic
from mindlint_lsp.project import Project
from mindlint_lsp.protocol.asking import Client
from mindlint_lsp.state import Result


class _Sent(NamedTuple):
    project: Project
    versions: dict[str, int | None]  # for each URI of the file
    diagnostics: list[Diagnostic]
    converted: list[types.Diagnostic]


class Reporter:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._sent: dict[str, _Sent] = {}  # by the file's real path; a closed file with nothing to say has no entry
        self._refresh_is_due = False

    def report(self, project: Project, result: Result) -> None:
        place = os.path.normpath(os.path.join(project.root, result.path))
        last, buffer = self._sent.get(place), result.state.buffers.get(result.path)
        if not (buffer or result.diagnostics) or not self._client.projects.speaks_for(project, result.path):
            if last and last.project is project:
                self._clear(place)
            return
        convert = self._client.converter(result.state, result.view)
        versions: dict[str, int | None] = {convert.uri(result.path): None}
        if buffer:
            twins = self._client.projects.buffers_of(project, result.path)
            versions = {twin.uri: twin.version for twin in twins if twin.text == buffer.text}
        if last and last[:3] == (project, versions, result.diagnostics):
            return
        selection = result.state.workspace.selection
        converted = [convert.diagnostic(result.path, found, selection) for found in result.diagnostics]
        self._sent[place] = _Sent(project, versions, result.diagnostics, converted)
        if self._client.abilities.only_pulls:
            if not buffer or (last and last.versions == versions):  # after an edit, the client asks by itself
                self._ask_to_pull()
            return
        if last:
            for uri in last.versions.keys() - versions.keys():
                self._push(uri, None, [])
        for uri, version in versions.items():
            self._push(uri, version, converted)

    def forget(self, project: Project) -> None:
        for place in [place for place, sent in self._sent.items() if sent.project is project]:
            self._clear(place)

    def by_uri(self) -> dict[str, tuple[int | None, list[types.Diagnostic]]]:
        """Each file's version and diagnostics, for a client that pulls."""
        return {
            uri: (version, sent.converted) for sent in self._sent.values() for uri, version in sent.versions.items()
        }

    def _clear(self, place: str) -> None:
        sent = self._sent.pop(place)
        if self._client.abilities.only_pulls:
            self._ask_to_pull()
            return
        for uri in sent.versions:
            self._push(uri, None, [])

    def _push(self, uri: str, version: int | None, diagnostics: list[types.Diagnostic]) -> None:
        self._client.wire.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    def _ask_to_pull(self) -> None:
        """Once for all the files of one turn."""

        def ask() -> None:
            self._refresh_is_due = False
            self._client.wire.workspace_diagnostic_refresh(None)

        if self._client.abilities.refreshes and not self._refresh_is_due:
            self._refresh_is_due = True
            asyncio.get_running_loop().call_soon(ask)
