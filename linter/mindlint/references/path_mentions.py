"""A path that is mentioned outside a link, where nothing says which folder it starts from."""

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.references.mentions import IN_CODE, mention_rows
from mindlint.references.reference import UNJUDGED, Reference, Resolution
from mindlint.references.resolver import bases, deleted_ending_with, resolve_exactly, resolve_mention, tail_of
from mindlint.references.spelling import needs_quotes, spelled_like
from mindlint.scope.audience import Audience, audience_of
from mindlint.scope.roles import skill_folder
from mindlint.system.paths import is_within, joined, parent_of, path_in, upward
from mindlint.text.span import Edit, Span


class PathMention(Reference):
    kind = "path"

    def __init__(
        self, file: File, span: Span, target_span: Span, part_span: Span | None = None, form: int = IN_CODE
    ) -> None:
        super().__init__(file, span, target_span, part_span)
        self.form = form
        self.variable = ""  # such as `${CLAUDE_SKILL_DIR}/`

    @property
    def is_anchored(self) -> bool:
        """Whether a variable or a slash says where it starts."""
        return bool(self.variable) or self.written.startswith("/")

    @property
    def is_bare_name(self) -> bool:
        return not self.is_anchored and "/" not in self.written.replace("\\", "/").rstrip("/")

    def readings(self, db: Snapshot) -> list[tuple[str, str]]:
        """Each folder that it may start from, the nearest first, with the path that this gives."""
        if not self.is_anchored:
            return bases(self.file.folder, self.written)
        base = self._anchor(db)
        path = None if base is None else joined(base, self.written.lstrip("/"))
        return [(base or "", path)] if path else []

    def _anchor(self, db: Snapshot) -> str | None:
        path = self.file.path
        if "PLUGIN_ROOT" in self.variable:
            return _plugin_folder(db, path)
        if "SKILL_DIR" in self.variable or "baseDir" in self.variable:
            return skill_folder(path, db.tree.exists)
        return None if audience_of(db, path) == Audience.SHIPPED else ""

    def resolve(self, db: Snapshot) -> Resolution:
        if not self.is_anchored:
            return resolve_mention(db, self.file.folder, self.written)
        if (
            not self.variable
            and (by_tail := resolve_mention(db, self.file.folder, self.written[1:])).state != "missing"
        ):
            return by_tail  # such a slash may stand for a package's root, or a site's
        readings = self.readings(db)
        return resolve_exactly(db, readings[0][1]) if readings else UNJUDGED

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        written, own_folder = self.written, self.file.folder
        base, is_tail = self._base(db, path)
        if is_tail and f"/{path}".endswith("/" + tail_of(written)):
            return []
        if is_tail and self.is_bare_name:
            base = parent_of(path)
        elif folder is not None and not is_tail and (self.variable or base not in upward(folder)):
            base = _carried(base, own_folder, folder)
        elif folder is not None and base == own_folder and written.startswith(".."):
            base = folder
        if not is_within(path, base) and not written.startswith(".."):
            if self.variable:
                return None
            base = ""
        text = spelled_like(written, path, base)
        return None if needs_quotes(text) and text != written else self._rewritten(text)

    def _base(self, db: Snapshot, new_path: str) -> tuple[str, bool]:
        """The folder that it starts from, or once did, and whether it is written by its tail."""
        readings, tail = self.readings(db), tail_of(self.written)
        for is_known in (db.tree.exists, db.history.deletion):
            if (base := next((base for base, path in readings if is_known(path)), None)) is not None:
                return base, False
        if not self.is_anchored and (meant := db.tree.ending_with(tail) or deleted_ending_with(db, tail)):
            return meant[0].removesuffix(tail).rstrip("/"), True
        # It never led anywhere, so it is taken to have the right number of parts.
        fitting = (base for base, path in readings if path.count("/") == new_path.count("/") or self.is_anchored)
        return next(fitting, ""), False


def _plugin_folder(db: Snapshot, path: str) -> str | None:
    """The root of the Claude Code plugin that holds a file. One in a marketplace's `plugins/` needs no manifest."""
    for folder in upward(path)[1:]:
        if db.tree.exists(path_in(folder, ".claude-plugin")) or folder.split("/")[-2:-1] == ["plugins"]:
            return folder
    return None


def _carried(base: str, old_folder: str, new_folder: str) -> str:
    """Where a folder at or above a file's own is, once that file has moved."""
    below = old_folder.removeprefix(base).strip("/")
    if not below or not base:
        return base and new_folder
    return new_folder.removesuffix(f"/{below}") if new_folder.endswith(f"/{below}") else base


@query
def path_mentions(file: File) -> list[PathMention]:
    found = []
    for row in mention_rows(file):
        mention = PathMention(file, Span(row.start, row.end), Span(row.path_start, row.end), form=row.form)
        mention.variable = file.text[row.start : row.path_start]
        found.append(mention)
    return found
