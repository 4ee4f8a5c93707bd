"""Which files there are: the disk, what git says of it, and files that so far exist only in a buffer."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from mindlint.config.globs import Globs
from mindlint.db.paths import upward
from mindlint.errors import LimitError
from mindlint.system.disk import Disk, Node
from mindlint.system.git import Git, GitError
from mindlint.system.root import holds_everything
from mindlint.text.source import Source
from mindlint.text.words import nfc

# Often ignored and still read. A later pattern wins.
_ALWAYS_LISTED = ["!CLAUDE.local.md", "!/CLAUDE.md", "!/AGENTS.md", "!/GEMINI.md", "!.claude/", "!**/.claude/**"]
_NEVER_ENTERED = ("node_modules", ".git", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


class Tree:
    def __init__(self, disk: Disk, git: Git, unsaved: frozenset[str] = frozenset()) -> None:
        self.disk, self._git, self.unsaved = disk, git, unsaved
        self._unsaved_nodes = {nfc(f): Node(f, "folder") for path in unsaved for f in upward(path)[1:]}
        self._unsaved_nodes |= {nfc(path): Node(path, "file") for path in unsaved}
        self._ignore_files: dict[str, Globs] = {}
        self._tails: dict[str, list[str]] = {}

    def with_unsaved(self, unsaved: frozenset[str]) -> "Tree":
        tree = Tree(self.disk, self._git, unsaved)
        if "_saved_files" in vars(self):
            tree._saved_files = self._saved_files
        return tree

    def find(self, path: str) -> Node | None:
        return self.disk.find(path) or (self._unsaved_nodes.get(nfc(path)) if self.unsaved else None)

    def exists(self, path: str) -> bool:
        return self.find(path) is not None

    def file_at(self, path: str) -> str | None:
        """The real path, if this leads to a regular file."""
        node = self.find(path)
        return node.path if node and node.kind == "file" else None

    def is_folder(self, path: str) -> bool:
        node = self.find(path)
        return node is not None and node.kind == "folder"

    def names_in(self, folder: str) -> list[str]:
        node = self.find(folder)
        if not node or node.kind != "folder":
            return []
        unsaved = (path.rpartition("/") for path in self._unsaved_nodes if path)
        return sorted({*self.disk.entries(node.path), *(name for parent, _, name in unsaved if parent == nfc(folder))})

    def walk(self, folder: str, *, honour_ignores: bool = False) -> Iterator[str]:
        """The files and symlinks below a real folder, less nested repositories."""
        pending = [folder]
        while pending:
            entries = self.disk.entries(current := pending.pop())
            if current != folder and any(mark in entries for mark in (".git", *_ENVIRONMENT_MARKS)):
                continue
            for name, node in entries.items():
                is_folder = node.kind == "folder"
                if name in _NEVER_ENTERED or (honour_ignores and self._is_unlisted(node.path + "/" * is_folder)):
                    continue
                if is_folder:
                    pending.append(node.path)
                else:
                    yield node.path

    @cached_property
    def files(self) -> list[str]:
        """All that git does not ignore, and the agent files that it does."""
        return sorted(self._saved_files | self.unsaved)

    @cached_property
    def _saved_files(self) -> set[str]:
        try:
            paths = self._listed_by_git()
        except GitError:
            # A lone file may lie in a folder that is no project, and that would take minutes to walk.
            own = (node.path for node in self.disk.entries("").values() if node.kind != "folder")
            paths = set(own if holds_everything(self.disk.root) else self.walk("", honour_ignores=True))
        if self.disk.watching:
            for folder in {folder for path in paths for folder in upward(path)[1:]}:
                self.disk.watch(folder)
        return paths

    def _listed_by_git(self) -> set[str]:
        self._git.repository()
        patterns = [f"--exclude={pattern}" for pattern in (*_ALWAYS_LISTED, *_NEVER_ENTERED)]
        rows = self._git.names("ls-files", "-z", "-t", "-cod", "--exclude-standard", *patterns)
        paths = {row[2:] for row in rows} - {row[2:] for row in rows if row[0] == "R"}
        environments = tuple(path.removesuffix("pyvenv.cfg") for path in paths if path.endswith("/pyvenv.cfg"))
        return {
            path
            for path in paths
            if path[-1] != "/" and "/node_modules/" not in f"/{path}" and not path.startswith(environments)
        }

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        seen: set[str] = set()
        for path in map(nfc, self.files):
            while path and path not in seen:
                seen.add(path)
                folder, _, name = path.rpartition("/")
                by_name.setdefault(name, []).append(path)
                path = folder
        return by_name

    def ending_with(self, tail: str) -> list[str]:
        """The files and folders whose path ends in these whole parts."""
        if tail not in self._tails:
            ending = "/" + nfc(tail)
            named = self._by_name.get(ending.rpartition("/")[2], ())
            self._tails[tail] = [path for path in named if f"/{path}".endswith(ending)]
        return self._tails[tail]

    def in_other_case(self, path: str) -> str | None:
        """The real spelling of a path that is wrong only in letter case."""
        real = ""
        for part in nfc(path).split("/"):
            node = self.find(real)
            names = self.disk.entries(node.path) if node and node.kind == "folder" else {}
            match = part if part in names else next((name for name in names if name.lower() == part.lower()), None)
            if match is None:
                return None
            real = f"{real}/{match}".lstrip("/")
        return real if self.exists(real) else None

    @cached_property
    def _listed(self) -> set[str]:
        return set(map(nfc, self.files))

    def is_out_of_sight(self, path: str) -> bool:
        """Whether git lists the path, or a submodule above it, though this checkout has nothing there."""
        listed = (folder for folder in upward(nfc(path)) if folder in self._listed)
        return any(self.is_folder(part) or (part == path and not self._is_link(part)) for part in listed)

    def _is_link(self, path: str) -> bool:
        return path.rpartition("/")[2] in self.names_in(path.rpartition("/")[0])

    def is_ignored(self, path: str) -> bool:
        """By the project's own ignore files. It may be a file or a folder, and need not exist."""
        folders = upward(path)[:-1]
        return self._ignore_verdict(path) or any(self._ignore_verdict(folder + "/") for folder in folders)

    def would_list(self, path: str) -> bool:
        """Whether a file would be among `files`, without listing them all."""
        folders = upward(path)[1:-1]
        never = any(part in _NEVER_ENTERED for part in path.split("/"))
        marked = any(self.exists(f"{folder}/{mark}") for folder in folders for mark in (".git", *_ENVIRONMENT_MARKS))
        return not (never or marked or any(map(self._is_unlisted, [path, *(folder + "/" for folder in folders)])))

    def _is_unlisted(self, path: str) -> bool:
        return self._ignore_verdict(path) and self._always_listed.verdict(path) is not False

    @cached_property
    def _always_listed(self) -> Globs:
        return Globs(_ALWAYS_LISTED)

    def _ignore_verdict(self, path: str) -> bool:
        for folder in upward(path.rstrip("/"))[1:]:
            if (verdict := self._ignore_file(folder).verdict(path[len(folder) :].lstrip("/"))) is not None:
                return verdict
        return False

    def _ignore_file(self, folder: str) -> Globs:
        if folder not in self._ignore_files:
            lines: list[str] = []
            for name in (".git/info/exclude", ".gitignore"):
                if path := self.file_at(f"{folder}/{name}".lstrip("/")):
                    with suppress(OSError, LimitError):
                        lines += Source(self.disk.read(path)).text.split("\n")
            self._ignore_files[folder] = Globs([line for line in lines if line.strip() and line[0] != "#"])
        return self._ignore_files[folder]
