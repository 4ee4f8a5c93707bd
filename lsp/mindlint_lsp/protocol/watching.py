"""Getting file events: from the client for its workspace folders if it can, and from the system for all else."""

import asyncio
import os
import threading
from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from mindlint.system.watcher import file_events, outermost
from mindlint_lsp.project import Project
from mindlint_lsp.projects import Projects
from mindlint_lsp.protocol.wire import Wire

_PATTERNS = ("**/*", "**/.git/{HEAD,index}")  # to some clients, a star matches no name that starts with a dot


class Watching:
    def __init__(self, wire: Wire, projects: Projects) -> None:
        self._wire, self._projects = wire, projects
        self._client_watches = False
        self._needs: dict[Project, list[str]] = {}
        self._stops: dict[str, threading.Event] = {}  # for each folder that the system watches

    def ask_the_client(self) -> None:
        def on_answer(request: Future[Any]) -> None:
            if not request.cancelled() and request.exception():
                self._client_watches = False
                self.update()

        self._client_watches = True
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(glob) for glob in _PATTERNS])
        registration = types.Registration("mindlint-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        self._wire.client_register_capability(types.RegistrationParams([registration])).add_done_callback(on_answer)

    def watch(self, project: Project, folders: list[str]) -> None:
        if self._needs.get(project) != folders:
            self._needs[project] = folders
            self.update()

    def forget(self, project: Project) -> None:
        self._needs.pop(project, None)
        self.update()

    def update(self) -> None:
        covered = [os.path.realpath(top) for top in self._projects.tops] if self._client_watches else []
        needed = [folder for folders in self._needs.values() for folder in folders]
        wanted = set(outermost([*covered, *needed])) - set(covered)
        for folder in self._stops.keys() - wanted:
            self._stops.pop(folder).set()
        for folder in wanted - self._stops.keys():
            self._stops[folder] = stop = threading.Event()
            threading.Thread(target=self._listen, args=(folder, stop, asyncio.get_running_loop()), daemon=True).start()

    def _listen(self, folder: str, stop: threading.Event, loop: asyncio.AbstractEventLoop) -> None:
        try:
            bursts = file_events([folder], stop)
            next(bursts, None)
            loop.call_soon_threadsafe(self._projects.reload)  # for what changed before the watch began
            for places in bursts:
                loop.call_soon_threadsafe(self._projects.files_changed, places)
        except (OSError, RuntimeError) as error:
            if os.path.isdir(folder):
                message = f"mindlint cannot watch {folder}, and sees only the changes made in this editor: {error}"
                warning = types.ShowMessageParams(types.MessageType.Warning, message)
                loop.call_soon_threadsafe(self._wire.window_show_message, warning)
