"""Globs that start in a named folder: in a code span, or in the front matter that says when a rule loads."""

from collections.abc import Iterator

from mindlint.db.file import File, fact
from mindlint.db.history import UNCOMMITTED
from mindlint.db.query import kept, permanent, query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import starting_with
from mindlint.references.dating import revisions, text_before
from mindlint.references.mentions import IN_CODE, code_outside_links
from mindlint.references.path_mentions import PathMention
from mindlint.references.reference import UNJUDGED, Resolution
from mindlint.references.resolver import deleted_ending_with, tail_of
from mindlint.scope.glob_matching import glob_matcher
from mindlint.scope.rule_globs import rule_globs
from mindlint.system.paths import path_in
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import nfc

_GLOB = lazy(r"((?:[\w.@(\[][\w.@()\[\]+-]*+/)++)((?=[^/]*[*{])[\w./*?{},\[\]()@+-]+)")
_WILDCARD = lazy(r"[*?{\[]")
_ANY_OF_A_TYPE = lazy(r"\*\.\w+")
_MOST_FOLDERS = 30


class GlobReference(PathMention):
    """Its target is the literal folder that it opens with, and its part is the pattern after that."""

    kind = "glob"

    def __init__(self, file: File, span: Span, folder_end: int, base: str | None = None) -> None:
        super().__init__(file, span, Span(span.start, folder_end), Span(folder_end, span.end), IN_CODE)
        self.pattern = nfc(file.text[folder_end : span.end])
        self.base = base  # where a rule's harness starts it from; None in a code span

    def readings(self, db: Snapshot) -> list[tuple[str, str]]:
        if self.base is None:
            return super().readings(db)
        return [(self.base, path_in(self.base, tail_of(self.written)))]

    def resolve(self, db: Snapshot) -> Resolution:
        """It is found, at its folder, if it matches a file."""
        folders = [path for _, path in self.readings(db)]
        if not folders:
            return UNJUDGED
        found = self._matching_folder(db, folders)
        # A harness starts a rule's glob from one folder. A reader takes any that ends so, if git never had that one,
        # or if it is a lone name such as `src`.
        is_lone_name = "/" not in tail_of(self.written)
        if not found and self.base is None and (is_lone_name or not any(map(db.history.deletion, folders))):
            found = self._matching_folder(db, db.tree.ending_with(tail_of(self.written))[:_MOST_FOLDERS])
        return Resolution("found", found) if found else Resolution("missing", folders[-1])

    def _matching_folder(self, db: Snapshot, folders: list[str]) -> str | None:
        # People write `docs/*.md` for all the markdown under docs/.
        pattern = f"**/{self.pattern}" if self.base is None and _ANY_OF_A_TYPE.fullmatch(self.pattern) else self.pattern
        nodes = filter(None, map(db.tree.find, folders))
        return next((node.path for node in nodes if matches_now(db, node.path, pattern)), None)

    def former_match(self, db: Snapshot) -> tuple[str, str] | None:
        """A folder, and a file in it, that it matched while the file had it."""
        folders = [path for _, path in self.readings(db)]
        if self.base is None:
            tail = tail_of(self.written)
            folders += [*db.tree.ending_with(tail), *deleted_ending_with(db, tail)][:_MOST_FOLDERS]
        for folder in filter(db.history.deletion, dict.fromkeys(folders)):
            for commit in self._witnesses(db, folder):
                if path := _first_match_at(db, commit, folder, self.pattern):
                    return None if self._matching_folder(db, [folder]) else (folder, path)
        return None

    def _witnesses(self, db: Snapshot, folder: str) -> Iterator[str]:
        """The commits that wrote it, and the last one that had both it and the folder's files."""
        yield from (found.commit for found in revisions(db, self.file, self.span) if found.commit != UNCOMMITTED)
        deletion = None if db.tree.exists(folder) else db.history.deletion(folder)
        if deletion and nfc(self.span.of(self.file.text)) in text_before(db, deletion, self.file.path):
            yield from filter(
                None, [db.history.head if deletion == UNCOMMITTED else db.history.commit_id(f"{deletion}^")]
            )


@kept
def matches_now(db: Snapshot, folder: str, pattern: str) -> bool:
    return _first_match(db.tree.files, folder, pattern) is not None


@permanent
def _first_match_at(db: Snapshot, commit: str, folder: str, pattern: str) -> str | None:
    return _first_match(_files_below(db.at(commit), folder), folder, pattern)


@query
def _files_below(db: Snapshot, folder: str) -> list[str]:
    return sorted(db.tree.walk(folder)) if db.tree.is_folder(folder) else []


def _first_match(sorted_paths: list[str], folder: str, pattern: str) -> str | None:
    paths = starting_with(sorted_paths, f"{folder}/{_WILDCARD.split(pattern)[0]}")
    if not paths:
        return None
    matches = glob_matcher(pattern + "*" if pattern.endswith("/") else pattern)
    return next((path for path in paths if matches(path[len(folder) + 1 :])), None)


@fact(Span)
def _code_globs(file: File) -> Iterator[Span]:
    for inline in code_outside_links(file):
        if "*" in inline.inner.of(file.text) and _GLOB.fullmatch(file.text, *inline.inner):
            yield inline.inner


def glob_references(db: Snapshot, file: File) -> list[GlobReference]:
    places: list[tuple[Span, str | None]] = [(glob.span, glob.base) for glob in rule_globs(db, file)]
    if "*" in file.text:
        places += [(span, None) for span in _code_globs(file)]
    matches = ((_GLOB.fullmatch(file.text, *span), span, base) for span, base in places)
    return [GlobReference(file, span, match.end(1), base) for match, span, base in matches if match]
