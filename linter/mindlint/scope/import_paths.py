"""Resolving a file's imports, as one harness reads them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.table import Imports
from mindlint.markdown.path_text import has_extension, is_elsewhere, without_suffix
from mindlint.scope.import_words import at_words, file_tags
from mindlint.scope.symlinks import spellings
from mindlint.system.paths import joined, parent_of, upward
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import CJK

_DOCUMENT_OR_CONFIG = lazy(r"\.(?:mdc?|mdx|markdown|txt|rst|adoc|jsonc?|ya?ml|toml|ini|cfg|conf|xml)$", re.IGNORECASE)
# A package's name may end in anything else, as `@solana/web3.js` does. So that is a path only if its folder is there.
_SOURCE_FILE = lazy(r"\.(?:[jt]sx|ts|py|rb|go|rs|java|kt|swift|cs|php|sh|ps1|sql|prisma)$")
_RUNS_INTO_CHINESE = lazy(rf".*\.[a-z]+(?=[{CJK}][^/.]*$)")
_QUOTED = lazy(r"""@(["'])([^"'\n]{1,200})\1""")
_CLAUSE_END = ":,\uff0c\uff1a\u3002\u3001\uff1b"
_SENTENCE_END = ".;!?)]\"'\uff09"
_MOST_WORDS_IN_A_PATH = 6

State = Literal["loads", "missing", "cut by punctuation", "cut by a space", "quoted"]


class Import(NamedTuple):
    span: Span  # the path, with the marks that make it an import
    state: State
    target: str
    path_span: Span
    base: str | None = None  # the folder that the path starts from, where that is not the file's own
    escapes_spaces: bool = False


def imports_in(db: Snapshot, file: File, syntax: Imports) -> Iterator[Import]:
    resolver = _Resolver(db, file, syntax)
    is_at = syntax.syntax == "@path"
    found = map(resolver.at_word, at_words(file)) if is_at else map(resolver.file_tag, file_tags(file))
    return map(resolver.with_its_spelling, filter(None, found))


class _Resolver:
    def __init__(self, db: Snapshot, file: File, syntax: Imports) -> None:
        self.db, self.file, self.syntax = db, file, syntax
        self.is_documented = syntax.start != "undocumented"

    def _folders(self) -> list[str]:
        """Where a path may start. The file may be met through a symlink, and so from another folder."""
        own = [parent_of(name) for name in spellings(self.db, self.file.path)]
        if self.syntax.start == "project":
            return [f"/{folder}".rpartition("/.")[0].lstrip("/") for folder in own]
        return own if self.is_documented else [above for folder in own for above in upward(folder)]

    def with_its_spelling(self, found: Import) -> Import:
        written, folders = found.path_span.of(self.file.text), self._folders()
        base = next((folder for folder in folders if joined(folder, written) == found.target), folders[0])
        is_fixed = self.syntax.start == "project" or (not self.is_documented and base != folders[0])
        return found._replace(base=base if is_fixed else None, escapes_spaces=self.syntax.escapes_spaces)

    def _find(self, written: str) -> str | None:
        tree, path = self.db.tree, written.replace("\\ ", " ") if self.syntax.escapes_spaces else written
        targets = (joined(folder, path) for folder in self._folders())
        return next((node.path for target in targets if target and (node := tree.find(target))), None)

    def _missing(self, span: Span, path_span: Span) -> Import | None:
        path = path_span.of(self.file.text).replace("\\ ", " ")
        if self.is_documented:
            wanted = joined(self._folders()[0], path)
        elif (wanted := joined(self.file.folder if path.startswith("../") else "", path)) is not None:
            wanted = None if self.db.tree.ending_with(wanted) else wanted
        return Import(span, "missing", wanted, path_span) if wanted else None

    def file_tag(self, tag: Span) -> Import | None:
        start = tag.start + len("#[[file:")
        inner = self.file.text[start : tag.end - len("]]")]
        path = without_suffix(inner.strip())
        if not path or path.startswith("/") or is_elsewhere(path):
            return None
        path_span = Span(0, len(path)).shifted(start + inner.index(path))
        target = self._find(path)
        return Import(tag, "loads", target, path_span) if target else self._missing(tag, path_span)

    def at_word(self, word: Span) -> Import | None:
        text = word.of(self.file.text)[1:]
        if text.startswith(("'", '"')):
            return self._quoted(word)
        path = re.split(f"[#{_CLAUSE_END}]", text)[0].rstrip(_SENTENCE_END)
        path = runs_on.group() if (runs_on := _RUNS_INTO_CHINESE.match(path)) else path
        if not path or path.startswith("/") or is_elsewhere(path):
            return None
        if whole := self._find(text):
            return _at(word, len(text), "loads", whole)
        if target := self._find(path):
            is_cut = self.is_documented and text[len(path)] not in self.syntax.ends_at and self.db.tree.file_at(target)
            return _at(word, len(path), "cut by punctuation" if is_cut else "loads", target)
        if spaced := self._spaced(word):
            return spaced
        found = _at(word, len(path), "missing", "")
        return self._missing(found.span, found.path_span) if self._is_meant_as_a_path(path) else None

    def _quoted(self, word: Span) -> Import | None:
        quoted = _QUOTED.match(self.file.text, word.start) if self.is_documented else None
        target = self._find(quoted[2]) if quoted else None
        return Import(Span(*quoted.span()), "quoted", target, Span(*quoted.span(2))) if quoted and target else None

    def _spaced(self, word: Span) -> Import | None:
        """The file that the word names together with the next few."""
        line_end = self.file.source.line_at(word.start).end
        words = self.file.text[word.start + 1 : min(line_end, word.end + 200)].split(" ")
        for count in range(1, min(len(words), _MOST_WORDS_IN_A_PATH)):
            path = " ".join(words[: count + 1]).rstrip(_SENTENCE_END + _CLAUSE_END)
            if (
                has_extension(path)
                and (target := self._find(path.replace("\\ ", " ")))
                and self.db.tree.file_at(target)
            ):
                return _at(word, len(path), "cut by a space" if self.is_documented else "loads", target)
        return None

    def _is_meant_as_a_path(self, path: str) -> bool:
        """Whether this is no handle, npm scope, address or folder."""
        if path.endswith("/"):
            return False
        scope = path.partition("/")[0]
        if not (path.startswith(("./", "../")) or _DOCUMENT_OR_CONFIG.search(path)):
            if scope == path or not has_extension(path):
                return False
            if not (_SOURCE_FILE.search(path) or self._find(scope) or self.db.tree.exists(scope)):
                return False
        manifest = self.db.readable("package.json")
        return not ("@" in path or scope in ("types", "tsconfig") or (manifest and f'"@{scope}/' in manifest.text))


def _at(word: Span, length: int, state: State, target: str) -> Import:
    end = word.start + 1 + length
    return Import(Span(word.start, end), state, target, Span(word.start + 1, end))
