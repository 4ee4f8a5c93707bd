"""An unchanging view of a project, which answers questions and remembers its answers."""

import copy
import os
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from mindlint.config.settings import Settings
from mindlint.db.file import File
from mindlint.db.history import History
from mindlint.db.paths import is_markdown
from mindlint.db.tree import Tree
from mindlint.errors import LimitError, StateError
from mindlint.system.cache import Cache
from mindlint.system.disk import Disk, check_size
from mindlint.system.git import Git
from mindlint.system.root import config_in, relative_to
from mindlint.text.source import Source

T = TypeVar("T")
P = ParamSpec("P")


class Focus(NamedTuple):
    """Narrows the view to one session, for the session commands."""

    session: str
    closed: bool = False
    draft: str | None = None  # the path under which the draft is laid over the disk
    whole_files: bool = False


class Snapshot:
    """Unsaved buffers, drafts, stdin and a hook's text are all one thing here: an overlay on the disk."""

    def __init__(self, disk: Disk, settings: Settings, cache: Cache | None = None) -> None:
        self.root, self.settings = disk.root, settings
        self.cache = cache or Cache()
        self.git = Git(disk.root)
        self.tree = Tree(disk, self.git)
        self.history = History(self.git, self.cache)
        self.overlay: dict[str, Source] = {}
        self.focus: Focus | None = None
        self.named: frozenset[str] = frozenset()  # files given on the command line
        self.memo: dict[Hashable, Any] = {}
        self.lasting: dict[Hashable, Any] = {}  # shared by all views: what depends only on the disk and the settings
        self._saved_files: dict[str, File] = {}
        self._overlaid_files: dict[str, File] = {}

    @classmethod
    def open(cls, root: str, config: str | None = None, *, cached: bool = False) -> "Snapshot":
        return cls(Disk(root), read_settings(root, config), Cache.load(root) if cached else None)

    def reopened(self) -> "Snapshot":
        """With the disk as it is now."""
        return Snapshot(Disk(self.root), self.settings, self.cache)

    def _view(self) -> "Snapshot":
        view = copy.copy(self)
        view.memo = {}
        return view

    def overlaid(self, sources: dict[str, Source]) -> "Snapshot":
        return self.with_overlay(self.overlay | sources)

    def with_overlay(self, overlay: dict[str, Source]) -> "Snapshot":
        """What was worked out about any other file, or about an unchanged overlay, is kept."""
        view = self._view()
        view.overlay = overlay
        known = list(self._overlaid_files.items())
        view._overlaid_files = {path: file for path, file in known if overlay.get(path) is self.overlay[path]}
        unsaved = frozenset(path for path in view.overlay if not self.tree.disk.find(path))
        if unsaved != self.tree.unsaved:
            view.tree = self.tree.with_unsaved(unsaved)
        return view

    def focused(self, focus: Focus) -> "Snapshot":
        view = self._view()
        view.focus = focus
        return view

    def naming(self, paths: frozenset[str]) -> "Snapshot":
        view = self._view()
        view.named = paths
        return view

    def fresh_view(self, *, waits_for_git: bool) -> "Snapshot":
        """For one thread's use."""
        view = self._view()
        view.history = self.history if waits_for_git else self.history.without_waiting()
        return view

    def file(self, path: str) -> File:
        """`path` is a real one. A file that does not exist is empty."""
        overlay = self.overlay.get(path)
        files = self._overlaid_files if overlay else self._saved_files
        if path not in files:
            tree = self.tree
            markdown = is_markdown(path) or (self.focus is not None and path == self.focus.draft)

            def load() -> Source:
                check_size(len(overlay.data) if overlay else 0)
                return overlay or Source(tree.disk.read(path) if tree.file_at(path) else b"")

            files.setdefault(path, File(path, load, Cache() if overlay else self.cache, markdown=markdown))
        return files[path]

    def readable(self, path: str) -> File | None:
        """Another file, as context. What is wrong with it is reported when it is checked itself."""
        real = self.tree.file_at(path)
        try:
            return file if real and (file := self.file(real)).source else None
        except (LimitError, OSError):
            return None

    def close(self) -> None:
        self.git.close()


def read_settings(root: str, config: str | None = None) -> Settings:
    """`config` is a path from the command line. Without it, the root's own is read."""
    name = config_in(root) if config is None else relative_to(root, config) or config
    if name is None:
        return Settings()
    if config is None and relative_to(root, os.path.join(root, name)) is None:
        raise StateError(name, "it is a link that leads outside the project; pass it with --config")
    try:
        source = Source(Disk(root).read(os.path.abspath(config) if config else name))
    except (OSError, LimitError) as error:
        raise StateError(name, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    return settings_from(name, source)


def settings_from(name: str, source: Source) -> Settings:
    if bad := source.first_bad_byte:
        raise StateError(name, "it is not UTF-8; save it as UTF-8", source.line_of(bad[0]))
    return Settings.read(name, source.text)


def per_project(compute: Callable[Concatenate[Snapshot, P], T]) -> Callable[Concatenate[Snapshot, P], T]:
    """Works an answer out once for each view and each set of positional arguments."""

    @wraps(compute)
    def remembered(db: Snapshot, /, *arguments: P.args, **options: P.kwargs) -> T:
        key = (compute, *arguments)
        if key not in db.memo:
            db.memo[key] = compute(db, *arguments, **options)
        result: T = db.memo[key]
        return result

    return remembered
