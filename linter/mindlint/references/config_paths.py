"""A path of the project that a harness's config or a hook names."""

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import is_elsewhere
from mindlint.references.reference import UNJUDGED, Reference, Resolution
from mindlint.references.spelling import needs_quotes, spelled_like
from mindlint.syntax.values import Value
from mindlint.system.paths import is_within, joined
from mindlint.text.span import Edit, Span

_INSTALLED = {"node_modules", ".venv", "venv", ".git"}


class ConfigPath(Reference):
    kind = "config path"

    def __init__(self, file: File, value: Value, written: str, start: str, path: str) -> None:
        """`written` is the part of the value's string that leads from the folder `start` to `path`."""
        at = file.text.find(written, *value.span) if written else -1
        span = Span(at, at + len(written)) if at >= 0 else value.span
        super().__init__(file, span, span)
        self.start, self.path = start, path
        self._is_escaped = at < 0

    def resolve(self, db: Snapshot) -> Resolution:
        """What is built or installed is not judged. But a `.claude` folder that is ignored must still be whole."""
        tree = db.tree
        if node := tree.find(self.path):
            return Resolution("found", node.path)
        if tree.is_out_of_sight(self.path) or not _INSTALLED.isdisjoint(self.path.split("/")):
            return UNJUDGED
        is_built = tree.is_ignored(self.path) and not (
            "/.claude/" in f"/{self.path}" and tree.is_ignored(self.file.path)
        )
        return UNJUDGED if is_built else Resolution("missing", self.path)

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        if self._is_escaped or needs_quotes(path) or not is_within(path, self.start):
            return None
        return self._rewritten(spelled_like(self.written, path, self.start))


def config_path(file: File, value: Value, written: str, start: str | None) -> ConfigPath | None:
    """None for a path that is outside the repository, or is known only when the command runs."""
    if start is None or written.startswith(("/", "-", "@")) or is_elsewhere(written) or set(written) & set("?`\n"):
        return None
    path = joined(start, written)
    return None if path is None else ConfigPath(file, value, written.removeprefix("./"), start, path)
