"""All open files, each in the project that it belongs to."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from mindlint.system.root import relative_to, root_for
from mindlint_lsp.checkout import Buffer
from mindlint_lsp.folder import Folder


class Open(NamedTuple):
    folder: Folder
    buffer: Buffer
    place: str | None  # on disk; None for an untitled buffer


class Workspace:
    """A file is known by its place on disk, so every spelling of its URI is one file.

    A symlink and its target can both be open. Then the one edited last stands for the file.
    """

    def __init__(self, make_folder: Callable[[str], Folder], on_closed: Callable[[Folder], None]) -> None:
        self.tops: list[str] = []  # the editor's workspace folders
        self.folders: dict[str, Folder] = {}
        self._open: dict[str, Open] = {}
        self._make_folder, self._on_closed = make_folder, on_closed

    def find(self, uri: str, place: str | None) -> Open | None:
        return self._open.get(_key(uri, place))

    def buffers_of(self, folder: Folder, path: str) -> list[Buffer]:
        return [found.buffer for found in self._open.values() if found.folder is folder and found.buffer.path == path]

    def open(self, uri: str, place: str | None, text: str, version: int | None) -> None:
        self.close(uri, place)
        root = self._root_of(place)
        folder = self.folders.get(root) or self.folders.setdefault(root, self._make_folder(root))
        if path := relative_to(root, place) if place else re.sub(r"[^\w-]+", "-", uri) + ".md":
            self._put(Open(folder, Buffer(uri, path, text, version, untitled=place is None), place))

    def change(self, found: Open, text: str, version: int | None) -> None:
        self._put(found._replace(buffer=found.buffer._replace(text=text, version=version)))

    def _put(self, found: Open) -> None:
        self._open[_key(found.buffer.uri, found.place)] = found
        found.folder.put(found.buffer)

    def close(self, uri: str, place: str | None) -> None:
        if found := self._open.pop(_key(uri, place), None):
            found.folder.remove(found.buffer.path)
            for twin in self.buffers_of(found.folder, found.buffer.path):
                found.folder.put(twin)

    def _root_of(self, place: str | None) -> str:
        if place is None:
            top = self.tops[0] if self.tops else os.getcwd()
            return root_for(top, top)
        real = os.path.realpath(place)
        holding = [top for top in self.tops if relative_to(os.path.realpath(top), real) is not None]
        return root_for(real, max(holding, key=len, default=None))

    def rehome(self) -> None:
        """A new config or repository may have given a file another root. A project with no open file is dropped."""
        for folder, buffer, place in list(self._open.values()):
            if self._root_of(place) != folder.root:
                self.open(buffer.uri, place, buffer.text, buffer.version)
        for root in [root for root, folder in self.folders.items() if not folder.buffers]:
            self._on_closed(folder := self.folders.pop(root))
            folder.close()


def _key(uri: str, place: str | None) -> str:
    return os.path.normcase(os.path.abspath(place)) if place else uri
