"""Telling the client what the projects have found: diagnostics, progress, and a broken config."""

from concurrent.futures import Future

from lsprotocol import types

from mindlint.engine.outdating import git_folder
from mindlint_lsp.project import Project
from mindlint_lsp.projects import Projects
from mindlint_lsp.protocol.asking import Client
from mindlint_lsp.protocol.progress import Progress
from mindlint_lsp.protocol.reporting import Reporter
from mindlint_lsp.protocol.watching import Watching
from mindlint_lsp.protocol.wire import Wire
from mindlint_lsp.state import Result, State


class Listener:
    def __init__(self, wire: Wire) -> None:
        self.client = Client(wire, Projects(self))
        self.reporter = Reporter(self.client)
        self.watching = Watching(wire, self.client.projects)
        self._progress: dict[Project, Progress] = {}
        self._warned: set[Project] = set()  # of a broken config, which has not been saved whole since

    def on_result(self, project: Project, result: Result) -> None:
        self.reporter.report(project, result)

    def on_progress(self, project: Project, done: int, total: int | None) -> None:
        if total is None:
            if self.client.abilities.shows_progress:
                self._progress[project] = Progress(self.client.wire, project.root)
        elif project in self._progress:
            if done < total:
                self._progress[project].report(done, total)
            else:
                self._progress.pop(project).end()

    def on_load(self, project: Project, state: State) -> None:
        self.watching.watch(project, [project.root, *filter(None, [git_folder(state.workspace)])])
        fault = state.workspace.fault
        if not fault:
            if state.is_saved(state.workspace.saved.settings.path or ""):
                self._warned.discard(project)
        elif state.is_saved(fault.path) and project not in self._warned:
            self._warned.add(project)
            self._warn(state)

    def on_drop(self, project: Project) -> None:
        self.reporter.forget(project)
        self.watching.forget(project)
        self._warned.discard(project)

    def _warn(self, state: State) -> None:
        wire, fault = self.client.wire, state.workspace.fault
        assert fault
        meanwhile = "goes on with the last good version" if state.workspace.can_check else "checks nothing"
        message = f"{fault.cause} ({fault.path}, line {fault.line}). Until that is mended, mindlint {meanwhile}."
        if not self.client.abilities.shows_documents:
            wire.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
            return
        uri, line = (
            self.client.converter(state, state.workspace.saved).uri(fault.path),
            types.Position(fault.line - 1, 0),
        )

        def on_choice(request: Future[types.MessageActionItem | None]) -> None:
            if not request.cancelled() and not request.exception() and request.result():
                wire.window_show_document(
                    types.ShowDocumentParams(uri, take_focus=True, selection=types.Range(line, line))
                )

        choices = [types.MessageActionItem(f"Open {fault.path}")]
        asking = types.ShowMessageRequestParams(types.MessageType.Error, message, choices)
        wire.window_show_message_request(asking).add_done_callback(on_choice)
