"""What a project is at one moment, and what was found in it then."""

from collections.abc import Callable
from typing import NamedTuple

from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.workspace import Workspace
from mindlint.text.source import Source


class Buffer(NamedTuple):
    uri: str
    path: str  # from the root
    text: str
    version: int | None
    untitled: bool = False


class Result(NamedTuple):
    path: str
    state: "State"
    view: Snapshot
    diagnostics: list[Diagnostic]


class State(NamedTuple):
    """The disk and the buffers at one moment. It never changes, so any thread may use it."""

    workspace: Workspace
    buffers: dict[str, Buffer]  # by path

    def view(self, *, waits_for_git: bool = True, give_way: Callable[[], object] | None = None) -> Snapshot:
        texts = {path: buffer.text for path, buffer in self.buffers.items()}
        return self.workspace.view(texts, waits_for_git=waits_for_git, give_way=give_way)

    def view_for(self, path: str, view: Snapshot) -> Snapshot:
        """A buffer that has no file on disk is seen by itself alone."""
        buffer = self.buffers.get(path)
        if not buffer or path in view.overlay:
            return view
        own = view.overlaid({path: Source.of(buffer.text)})
        return own.naming(frozenset([path])) if buffer.untitled else own

    def is_saved(self, path: str) -> bool:
        return path not in self.buffers or self.workspace.is_saved(path, self.buffers[path].text)

    def result(self, path: str, view: Snapshot, without: tuple[str, ...] = ()) -> Result:
        view = self.view_for(path, view)
        return Result(path, self, view, self.workspace.diagnostics(view, path, without))
