"""The entries of the directory trees that a file draws, each with the folder that it is in."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import is_stand_in
from mindlint.references.reference import UNJUDGED, Reference, Resolution
from mindlint.references.resolver import resolve_exactly
from mindlint.references.spelling import needs_quotes, spelled_like
from mindlint.syntax.directory_tree import entries
from mindlint.system.paths import is_within, joined, upward
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc

_PLAIN_FENCES = {"", "text", "txt", "plain", "plaintext", "tree", "bash", "sh", "shell", "console", "markdown", "md"}
_NO_PARENT = -1
_MOST_ROOTS = 12
_FEWEST_KNOWN = 2
_SAMPLE = 40  # the entries by which a root is chosen


class _Row(NamedTuple):
    block_start: int
    start: int
    end: int
    parent: int  # counted within the block
    is_literal: int


class TreeEntry(Reference):
    kind = "tree entry"

    def __init__(self, file: File, span: Span, folder: str, share_found: float, share_known: float) -> None:
        super().__init__(file, span, span)
        self.folder = folder
        self.share_found = share_found  # of its tree's entries, those that exist
        self.share_known = share_known  # those that exist, or once did

    def resolve(self, db: Snapshot) -> Resolution:
        path = joined(self.folder, self.written.lstrip("/"))
        return UNJUDGED if path is None else resolve_exactly(db, path)

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        """An entry that keeps its name goes with the folder above it. One that leaves its folder must be redrawn."""
        if is_within(path, self.folder) and not needs_quotes(path):
            return self._rewritten(spelled_like(self.written.lstrip("/"), path, self.folder))
        return [] if f"/{path}".endswith("/" + self.written.strip("/")) else None


@fact(_Row)
def _rows(file: File) -> Iterator[_Row]:
    if "```" not in file.text and "~~~" not in file.text:
        return
    for block in file.document.blocks:
        if block.kind == "fence" and block.info.partition(" ")[0].lower() in _PLAIN_FENCES:
            for span, parent, is_literal in entries(block.text, block.base):
                yield _Row(block.start, *span, _NO_PARENT if parent is None else parent, is_literal)


@query
def tree_entries(db: Snapshot, file: File) -> list[TreeEntry]:
    """The entries of each tree that draws this project. What lies under a missing entry is left out."""
    blocks = groupby(_rows(file), key=lambda row: row.block_start)
    return [entry for _, rows in blocks for entry in _placed(db, file, list(rows))]


def _placed(db: Snapshot, file: File, rows: list[_Row]) -> list[TreeEntry]:
    names = [nfc(file.text[row.start : row.end]).replace("\\", "/").strip("/") for row in rows]
    whole = _paths(rows, names, drop_root=False)
    choices = [(whole, root) for root in upward(file.folder)]
    if _may_be_the_projects_name(rows, names):
        rootless = _paths(rows, names, drop_root=True)
        choices += [(rootless, root) for root in upward(file.folder)]
    choices += [(whole, root) for root in _folder_that_fits(db, whole)]
    paths, root = max(choices, key=lambda choice: _score(db, *choice))
    if _score(db, paths, root) < _FEWEST_KNOWN:
        return []
    placed = {row: _under(root, path) for row, path in zip(rows, paths, strict=True) if path}
    share_found = sum(map(db.tree.exists, placed.values())) / len(placed)
    share_known = sum(_is_known(db, path) for path in placed.values()) / len(placed)
    found = []
    for row, path in zip(rows, paths, strict=True):
        folder = root if row.parent == _NO_PARENT else _under(root, paths[row.parent] or "")
        if path and (row.parent == _NO_PARENT or db.tree.is_folder(folder)):
            found.append(TreeEntry(file, Span(row.start, row.end), folder, share_found, share_known))
    return found


def _under(folder: str, path: str) -> str:
    return f"{folder}/{path}".strip("/")


def _paths(rows: list[_Row], names: list[str], *, drop_root: bool) -> list[str | None]:
    """Each entry's path within the tree. It is None at and below a placeholder."""
    paths: list[str | None] = []
    for row, name in zip(rows, names, strict=True):
        above = "" if row.parent == _NO_PARENT else paths[row.parent]
        if drop_root and row.parent == _NO_PARENT:
            paths.append("")
        else:
            paths.append(joined(above, name) if row.is_literal and above is not None else None)
    return paths


def _may_be_the_projects_name(rows: list[_Row], names: list[str]) -> bool:
    """Whether the tree has one root, which is no placeholder for a kind of folder."""
    if sum(row.parent == _NO_PARENT for row in rows) != 1:
        return False
    return bool(rows[0].is_literal and "/" not in names[0] and not is_stand_in(names[0])) or not names[0]


def _folder_that_fits(db: Snapshot, paths: list[str | None]) -> list[str]:
    """The folder deeper down that holds the most of the tree. If two hold as much, it draws a kind of folder."""
    holders: dict[str, None] = {}
    for path in filter(None, paths[:_SAMPLE]):
        if len(matches := db.tree.ending_with(path)) <= 2:
            holders |= dict.fromkeys(match.removesuffix(path).rstrip("/") for match in matches)
    scores = {holder: _score(db, paths, holder) for holder in list(holders)[:_MOST_ROOTS]}
    best = [holder for holder, score in scores.items() if score == max(scores.values())]
    return best if len(best) == 1 else []


def _score(db: Snapshot, paths: list[str | None], root: str) -> int:
    """How many of the entries are, or once were, under this root. It is 0 unless they are most of the tree."""
    sample = [_under(root, path) for path in paths[:_SAMPLE] if path]
    count = sum(_is_known(db, path) for path in sample)
    return count if 2 * count >= len(sample) else 0


def _is_known(db: Snapshot, path: str) -> bool:
    return db.tree.exists(path) or db.history.deletion(path) is not None
