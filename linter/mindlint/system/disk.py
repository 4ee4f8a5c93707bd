"""Reading under one root, the same way on every system: exact letter case, either Unicode form, nothing outside."""

import os
from contextlib import suppress
from typing import Literal, NamedTuple

from mindlint import limits
from mindlint.errors import LimitError
from mindlint.system.root import relative_to
from mindlint.text.source import Source
from mindlint.text.words import nfc

Kind = Literal["file", "folder", "link", "special", "outside"]
_Stamp = tuple[int, int, int, int] | None


class Node(NamedTuple):
    path: str  # from the root, as the disk spells it
    kind: Kind


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(f"it is larger than {limits.FILE_BYTES // 2**20} MiB")


def _kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return "link"
    return "file" if entry.is_file() else "folder" if entry.is_dir() else "special"


class Disk:
    """Remembers each folder that it has listed. When `watching`, it can tell whether anything it saw has changed."""

    def __init__(self, root: str, *, watching: bool = False) -> None:
        self.root = root
        self.watching = watching
        self._folders: dict[str, dict[str, Node]] = {}
        self._found: dict[str, Node | None] = {"": Node("", "folder")}
        self._stamps: dict[str, _Stamp] = {}

    def absolute(self, path: str) -> str:
        return os.path.join(self.root, path.replace("/", os.sep))

    def entries(self, folder: str) -> dict[str, Node]:
        """By name in NFC. `folder` is a path that `find` gave."""
        if folder not in self._folders:
            self.watch(folder)
            prefix = folder and folder + "/"
            try:
                with os.scandir(self.absolute(folder)) as listing:
                    self._folders[folder] = {nfc(e.name): Node(prefix + e.name, _kind(e)) for e in listing}
            except OSError:
                self._folders[folder] = {}
        return self._folders[folder]

    def find(self, path: str) -> Node | None:
        """What a normalised path leads to, after symlinks."""
        if path in self._found:
            return self._found[path]
        folder, _, last = path.rpartition("/")
        is_near = folder in self._found
        node = self._found[folder if is_near else ""]
        for name in [nfc(last)] if is_near else nfc(path).split("/"):
            if node is None or node.kind == "outside":
                break
            node = self.entries(node.path).get(name) if node.kind == "folder" else None
            if node and node.kind == "link":
                node = self._follow(node.path)
        self._found[path] = node
        return node

    def _follow(self, link: str) -> Node | None:
        target = relative_to(self.root, self.absolute(link))
        if target is None:
            return Node(link, "outside")
        return self.find(target) if os.path.exists(self.absolute(link)) else None

    def read(self, path: str) -> bytes:
        self.watch(path)
        with open(self.absolute(path), "rb") as file:
            check_size(os.fstat(file.fileno()).st_size)
            return file.read()

    def size(self, path: str) -> int:
        stamp = self._stamp(path)
        return stamp[0] if stamp else 0

    def is_large_binary(self, path: str) -> bool:
        """Too large to read, and no text either."""
        if self.size(path) <= limits.FILE_BYTES:
            return False
        with suppress(OSError), open(self.absolute(path), "rb") as file:
            return "\0" in Source(file.read(4096)).text
        return False

    def watch(self, path: str) -> None:
        if self.watching and path not in self._stamps:
            self._stamps[path] = self._stamp(path)

    def has_changed(self) -> bool:
        return any(self._stamp(path) != stamp for path, stamp in list(self._stamps.items()))

    def _stamp(self, path: str) -> _Stamp:
        try:
            status = os.stat(self.absolute(path))
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
