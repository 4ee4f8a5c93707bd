"""The editor's workspace folders and open files, each in the project that it belongs to."""

import os
import re
from collections.abc import Collection
from typing import NamedTuple

from mindlint.system.root import relative_to, root_for
from mindlint_lsp.project import Listener, Project
from mindlint_lsp.state import Buffer


class Open(NamedTuple):
    project: Project
    buffer: Buffer
    place: str | None  # on disk; None for an untitled buffer


class Projects:
    """A workspace folder's project is checked whole. Any other is there only for its open files.

    A file is known by its place on disk, so every spelling of its URI is one file. A symlink and its target can both be
    open, and then the one edited last stands for the file.
    """

    def __init__(self, listener: Listener) -> None:
        self.tops: list[str] = []  # the editor's workspace folders
        self.open_files_only = False
        self.by_root: dict[str, Project] = {}
        self._top_roots: set[str] = set()
        self._open: dict[str, Open] = {}
        self._listener = listener

    def find(self, uri: str, place: str | None) -> Open | None:
        return self._open.get(_key(uri, place))

    def buffers_of(self, project: Project, path: str) -> list[Buffer]:
        return [found.buffer for found in self._open.values() if found.project is project and found.buffer.path == path]

    def open(self, uri: str, place: str | None, text: str, version: int | None) -> None:
        self._forget(uri, place)
        project = self.project_at(self.root_of(place))
        if path := relative_to(project.root, place) if place else re.sub(r"[^\w-]+", "-", uri) + ".md":
            self._put(Open(project, Buffer(uri, path, text, version, untitled=place is None), place))
        if place:
            project.files_changed([place])  # a new file may be opened before its event comes

    def change(self, found: Open, text: str, version: int | None) -> None:
        self._put(found._replace(buffer=found.buffer._replace(text=text, version=version)))

    def _put(self, found: Open) -> None:
        self._open[_key(found.buffer.uri, found.place)] = found
        found.project.put(found.buffer)

    def close(self, uri: str, place: str | None) -> None:
        self._forget(uri, place)
        self.rehome()
        self._check_all_again()

    def _forget(self, uri: str, place: str | None) -> None:
        if found := self._open.pop(_key(uri, place), None):
            found.project.remove(found.buffer.path)
            for twin in self.buffers_of(found.project, found.buffer.path):
                found.project.put(twin)

    def files_changed(self, places: Collection[str]) -> None:
        self.rehome()
        for project in self.by_root.values():
            project.files_changed(places)

    def reload(self) -> None:
        self.rehome()
        for project in self.by_root.values():
            project.reload()

    def project_at(self, root: str) -> Project:
        if root not in self.by_root:
            self.by_root[root] = Project(root, self._listener, covers_closed_files=self._is_checked_whole(root))
        return self.by_root[root]

    def _is_checked_whole(self, root: str) -> bool:
        return root in self._top_roots and not self.open_files_only

    def root_of(self, place: str | None) -> str:
        if place is None:
            top = self.tops[0] if self.tops else os.getcwd()
            return root_for(top, top)
        real = os.path.realpath(place)
        holding = [top for top in self.tops if relative_to(os.path.realpath(top), real) is not None]
        return root_for(real, max(holding, key=len, default=None))

    def speaks_for(self, project: Project, path: str) -> bool:
        """Where projects are nested, a file is reported on by the one that has it open, or else the innermost."""
        if path in project.buffers or len(self.by_root) == 1:
            return True
        place = os.path.join(project.root, path)
        return not any(
            (inner_path := relative_to(inner.root, place))
            and (inner.covers_closed_files or inner_path in inner.buffers)
            for inner in self.by_root.values()
            if relative_to(project.root, inner.root)
        )

    def as_the_editor_spells(self, real: str) -> str:
        """A real path, through the symlink by which its workspace folder was opened."""
        for top in self.tops:
            if real.startswith(inside := os.path.join(os.path.realpath(top), "")):
                return os.path.join(top, real[len(inside) :])
        return real

    def rehome(self) -> None:
        """Starts and drops projects. A new config, repository or setting may have given a file another one."""
        before = self._coverage()
        self._top_roots = {root_for(top, top) for top in self.tops}
        for root in sorted(self._top_roots):
            self.project_at(root)
        for project, buffer, place in list(self._open.values()):
            if self.root_of(place) != project.root:
                self.open(buffer.uri, place, buffer.text, buffer.version)
        for root, project in list(self.by_root.items()):
            if root not in self._top_roots and not project.is_in_use:
                self.by_root.pop(root).close()
            else:
                project.covers_closed_files = self._is_checked_whole(root)
        if self._coverage() != before:
            self._check_all_again()

    def _coverage(self) -> dict[str, bool]:
        return {root: project.covers_closed_files for root, project in self.by_root.items()}

    def _check_all_again(self) -> None:
        """Where projects are nested, another one may speak for a file now."""
        for project in self.by_root.values():
            project.check_again()


def _key(uri: str, place: str | None) -> str:
    return os.path.normcase(os.path.abspath(place)) if place else uri
