"""What in an E item may point at a file. The lines are free prose, so each kind of word is held to its own test."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindlint.markdown.items import Item
from mindlint.markdown.path_text import is_elsewhere, without_chinese_lead, without_suffix
from mindlint.sessions.mind import Mind
from mindlint.syntax.document import Document
from mindlint.syntax.tree import Inline
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span, splice
from mindlint.text.words import CJK

_WORD = lazy(r"(?:(?![-=]>)[^\s|,!\u2014\u2190-\u21ff\u27f5-\u27ff\u2794\u279c\u27a1\u3001\u3002\uff01-\uff1f])+")
_OPENERS = "([\"'`*>\u201c\u2018\u00ab\u300c\u3010"
_CLOSERS = ")]\"'`*_.;:\u201d\u2019\u00bb\u300d\u3011"
_CHINESE_AFTER_AN_EXTENSION = lazy(rf"(?<=[A-Za-z])[{CJK}][^/.]*$")
CandidateKind = Literal["link", "code", "word"]


class Candidate(NamedTuple):
    kind: CandidateKind
    span: Span
    path: str  # with `/`, and without a line number or part
    judged: bool  # False for a URL, a placeholder or a glob


def _candidate(kind: CandidateKind, span: Span, written: str) -> Candidate:
    path = without_suffix(written.strip())
    judged = not (
        is_elsewhere(path) or "://" in written or re.match(r"[A-Za-z]:[/\\]|/", written) or "?" in path or not path
    )
    return Candidate(kind, span, path.replace("\\", "/"), judged)


def candidates(mind: Mind, item: Item) -> Iterator[Candidate]:
    """An item's links and code spans, and then its bare words."""
    text = mind.document.visible
    inlines = [i for i in mind.document.inlines_of(mind.prose_of(item)) if item.span.start <= i.start < item.span.end]
    taken, link_end = [], 0
    for inline in inlines:
        if inline.kind != "html" and inline.start >= link_end:
            link_end = inline.end
            taken.append(Edit(inline.span.shifted(-item.span.start), " " * (inline.end - inline.start)))
            written = inline.inner.of(text)
            if inline.kind == "code":
                yield _candidate("code", inline.inner, written)
            else:
                from mindlint.markdown.links import unquoted

                target = unquoted(written or _defined(mind.document, inline))
                yield _candidate("link", inline.inner if written else inline.span, target)
    yield from words(splice(item.span.of(text), taken), item.span.start)


def _defined(document: Document, link: Inline) -> str:
    label = link.span.of(document.text).removesuffix("[]").rpartition("[")[2].casefold()
    return next((block.info for block, _ in document.definitions() if block.text[1:].casefold().startswith(label)), "")


def words(text: str, base: int) -> Iterator[Candidate]:
    """The words that have a slash or `.md`, without the punctuation around them. `text` starts at offset `base`."""
    for match in _WORD.finditer(text):
        word = match.group()
        if "/" in word or "\\" in word or ".md" in word:
            opened = word.lstrip(_OPENERS + "_" * word.rstrip(".;:").endswith("_"))
            opened = opened if opened.isascii() else without_chinese_lead(opened)
            word = opened.rstrip(_CLOSERS)
            word = word if word.isascii() or "." not in word else _CHINESE_AFTER_AN_EXTENSION.sub("", word)
            start = base + match.end() - len(opened)
            yield _candidate("word", Span(start, start + len(word)), word)
