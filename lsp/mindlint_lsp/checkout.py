"""One project as the server sees it: the disk at one moment, with the editor's buffers over it."""

import os
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from mindlint.config.places import CONFIG_NAMES
from mindlint.config.settings import Settings
from mindlint.db.config_file import read_settings, settings_from
from mindlint.db.paths import upward
from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.db.store import Store
from mindlint.engine.baseline import Entry, read_baseline, subtract
from mindlint.engine.diagnostic import Diagnostic, Excerpt, Range
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.errors import LimitError, StateError
from mindlint.scope.files import is_checked
from mindlint.scope.session_layout import session_of
from mindlint.system.disk import Disk
from mindlint.system.git import GitError
from mindlint.system.root import config_in
from mindlint.text.source import Source

_GIT_STATE = ("HEAD", "index", "logs/HEAD", "packed-refs", "shallow")
_FAR_RIGHT = 10_000


class Buffer(NamedTuple):
    uri: str
    path: str  # from the root
    text: str
    version: int | None
    untitled: bool = False


class Checkout:
    """Making one reads the disk and runs git, so it is done off the thread that answers keystrokes."""

    def __init__(self, root: str, buffers: list[Buffer], previous: "Checkout | None" = None) -> None:
        self.disk = Disk(root, watching=True)
        self.saved: Snapshot
        self.fault: StateError | None = None
        self.known: Counter[Entry] = Counter()
        store = previous.saved.store if previous else Store(root)
        for name in ("", *CONFIG_NAMES):
            self.disk.watch(name)
        try:
            self.saved = Snapshot(self.disk, _settings(root, buffers), store)
            self.selection = Selection(self.saved)
            self.known = read_baseline(self.saved)
        except StateError as fault:
            self.fault, self.saved = fault, Snapshot(self.disk, Settings(), store)
            self.selection = Selection(self.saved)
        with suppress(GitError):
            git_folder = self.saved.git.repository().git_dir
            for name in _GIT_STATE:
                self.disk.watch(os.path.join(git_folder, name))
        if previous:
            self.saved.history.start_from(previous.saved.history)
        self.saved.history.warm_up()
        self._listed = set(self.saved.tree.files)
        for folder in {folder for path in self._listed for folder in upward(path)[1:]}:
            self.disk.watch(folder)
        self._latest = self.saved
        self._texts: dict[str, str] = {}

    def view(self, buffers: list[Buffer]) -> Snapshot:
        """A buffer whose text is unchanged keeps all that was worked out about it."""
        texts = {buffer.path: buffer.text for buffer in buffers}
        if texts != self._texts:
            kept = {
                path: source for path, source in self._latest.overlay.items() if texts.get(path) == self._texts[path]
            }
            sources = {path: kept.get(path) or self._source(path, text) for path, text in texts.items()}
            untitled = frozenset(buffer.path for buffer in buffers if buffer.untitled)
            self._latest, self._texts = self._latest.with_overlay(sources).naming(untitled), texts
        return self._latest

    def _source(self, path: str, text: str) -> Source:
        saved = self.saved.readable(path)
        return saved.source.retyped(text) if saved else Source.of(text)

    def diagnostics(self, view: Snapshot, buffer: Buffer) -> list[Diagnostic]:
        if self.fault:
            return self.fault_diagnostics().get(buffer.path, [])
        if not (buffer.untitled or self._is_in_scope(view, buffer.path)):
            return []
        return subtract(lint_file(view, self.selection, buffer.path).diagnostics, self.known)

    def _is_in_scope(self, view: Snapshot, path: str) -> bool:
        with suppress(LimitError, OSError):
            is_listed = path in self._listed or path == view.settings.path or session_of(view, path)
            return is_checked(view, path) and bool(is_listed or view.tree.would_list(path))
        return False

    def fault_diagnostics(self) -> dict[str, list[Diagnostic]]:
        """A broken config or baseline, on its own file. As on the command line, nothing else is checked meanwhile."""
        if not self.fault:
            return {}
        path, place = self.fault.path, Range(self.fault.line, 1, self.fault.line, _FAR_RIGHT)
        message = redacted(self.fault.cause)
        return {
            path: [Diagnostic(path, place, "config", "error", message, None, (), None, (), Excerpt("", "", ""), "", "")]
        }


def _settings(root: str, buffers: list[Buffer]) -> Settings:
    name = config_in(root)
    unsaved = next((buffer for buffer in buffers if buffer.path == name), None)
    return settings_from(unsaved.path, Source.of(unsaved.text)) if unsaved else read_settings(Disk(root))
