"""Resolving `@path` imports, and the files that they bring in."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.paths import is_markdown, joined
from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.path_text import has_extension, is_elsewhere
from mindlint.scope.import_words import import_words
from mindlint.scope.roles import IMPORTERS, Role, classify
from mindlint.scope.symlinks import other_names, spellings
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import CJK

MOST_HOPS = {"CLAUDE.md": 4, "CLAUDE.local.md": 4, "GEMINI.md": 5}
_DOCUMENT_OR_CONFIG = lazy(r"\.(?:mdc?|mdx|markdown|txt|rst|adoc|jsonc?|ya?ml|toml|ini|cfg|conf|xml)$", re.IGNORECASE)
_RUNS_INTO_CHINESE = lazy(rf".*\.[a-z]+(?=[{CJK}][^/.]*$)")
_CUTTERS = ":,\uff0c\uff1a\u3002\u3001\uff1b"
_SENTENCE_END = ".;!?)]\"'\uff09"
_MOST_WORDS_IN_A_PATH = 6


class Import(NamedTuple):
    span: Span  # `@` and the path
    state: Literal["loads", "missing", "cut by punctuation", "cut by a space"]
    target: str


def _find(db: Snapshot, file: File, written: str) -> str | None:
    """The file may be met through a symlink, and so from another folder."""
    targets = (joined(name.rpartition("/")[0], written.replace("\\ ", " ")) for name in spellings(db, file.path))
    return next((node.path for target in targets if target and (node := db.tree.find(target))), None)


def _resolve(db: Snapshot, file: File, word: Span) -> Import | None:
    text = word.of(file.text)[1:]
    path = re.split(f"[#{_CUTTERS}]", text)[0].rstrip(_SENTENCE_END)
    runs_on = _RUNS_INTO_CHINESE.match(path)
    path = runs_on.group() if runs_on else path
    if not path or path.startswith("/") or is_elsewhere(path):
        return None
    span = Span(word.start, word.start + 1 + len(path))
    if whole := _find(db, file, text):
        return Import(word, "loads", whole)
    if target := _find(db, file, path):
        is_cut = (runs_on or text[len(path) : len(path) + 1] in tuple(_CUTTERS)) and db.tree.file_at(target)
        return Import(span, "cut by punctuation" if is_cut else "loads", target)
    rest = file.text[word.start + 1 : min(file.source.line_at(word.start).end, word.end + 200)].split(" ")
    for count in range(2, min(len(rest), _MOST_WORDS_IN_A_PATH) + 1):
        spaced = " ".join(rest[:count]).rstrip(_SENTENCE_END + _CUTTERS)
        if (target := _find(db, file, spaced)) and db.tree.file_at(target) and has_extension(spaced):
            return Import(Span(word.start, word.start + 1 + len(spaced)), "cut by a space", target)
    is_meant = (
        path.startswith(("./", "../")) or _DOCUMENT_OR_CONFIG.search(path) or ("/" in path and has_extension(path))
    )
    wanted = joined(file.folder, path)
    return Import(span, "missing", wanted) if is_meant and wanted and not _is_package(db, path) else None


def _is_package(db: Snapshot, path: str) -> bool:
    scope = path.partition("/")[0]
    manifest = db.readable("package.json")
    return "@" in path or scope in ("types", "tsconfig") or (manifest is not None and f'"@{scope}/' in manifest.text)


def imports_of(db: Snapshot, file: File) -> Iterator[Import]:
    return filter(None, (_resolve(db, file, word) for word in import_words(file)))


@kept
def import_depths(db: Snapshot) -> dict[str, int]:
    """For each importing or imported file, how many more hops a harness will follow from it."""
    starts = [*db.tree.files, *(name for names in other_names(db).values() for name in names)]
    pending: deque[tuple[str, int]] = deque()
    for path in (path for path in starts if path.endswith(IMPORTERS)):
        hops, real = MOST_HOPS.get(path.rpartition("/")[2]), db.tree.file_at(path)
        if hops and real and classify(path, db.tree.exists) == (Role.INSTRUCTION, True):
            pending.append((real, hops))
    hops_left: dict[str, int] = {}
    while pending:
        path, left = pending.popleft()
        if (path in hops_left and hops_left[path] >= left) or not is_markdown(path):
            continue
        hops_left[path] = left
        if file := db.readable(path):
            with suppress(LimitError):
                pending += [(found.target, left - 1) for found in imports_of(db, file) if found.state != "missing"]
    return hops_left
