"""A file's headings, and the anchors and section numbers that they give."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.db.query import query
from mindlint.markdown.links import unquoted
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import caseless, either, nfc, word_lists

_OWN_ID = lazy(r"\{:?[ \t]*#([^\s{}]+)[^{}]*\}$")
_HTML_ID = lazy(r"""\s(?:id|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))""", re.IGNORECASE)
_PLAIN_CODE = lazy(r"(?<![`\\])`[^`\s](?:[^`\n]*[^`\s])?`(?!`)")
# Markup whose letters or spaces a reader doesn't see. All other markup is punctuation, which a slug drops anyway.
_NEEDS_PARSER = lazy(r"\][(\[]|<[A-Za-z/!?]|&#?\w+;|[\n`]|(?<![^\W_])_|_(?![^\W_])")
_ALPHABETIC_SYMBOL = "[\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]"
_KEPT_CATEGORIES = ("L", "M", "Nd", "Nl", "Pc")


class Heading(NamedTuple):
    start: int
    end: int
    title_start: int
    title_end: int
    level: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def title(self, file: File) -> str:
        return file.text[self.title_start : self.title_end]


@fact(Heading)
def headings(file: File) -> Iterator[Heading]:
    return (Heading(*block.span, *block.text_span, block.level) for block in file.document.headings)


@fact(Span)
def html_ids(file: File) -> Iterator[Span]:
    if not _HTML_ID.search(file.text):
        return
    for html in file.document.html():
        yield from (Span(*match.span(match.lastindex or 0)) for match in _HTML_ID.finditer(file.text, *html))


class Slugger:
    """GitHub's anchors for the headings of one file, given in order."""

    def __init__(self) -> None:
        self._repeats: dict[str, int] = {}

    def slug(self, title: str) -> str:
        slug = first = re.sub(r"[^a-z0-9_ -]", _kept, title.lower()).replace(" ", "-")
        while slug in self._repeats:
            self._repeats[first] += 1
            slug = f"{first}-{self._repeats[first]}"
        self._repeats[slug] = 0
        return slug


def _kept(match: re.Match[str]) -> str:
    character = match.group()
    kept = unicodedata.category(character).startswith(_KEPT_CATEGORIES) or re.match(_ALPHABETIC_SYMBOL, character)
    return character if kept else ""


class Anchor(NamedTuple):
    name: str
    span: Span


@query
def anchors(file: File) -> dict[str, Anchor]:
    """By `anchor_key`."""
    found, slugger = [], Slugger()
    for heading in headings(file):
        title = heading.title(file)
        plain = file.document.plain_text(title) if _NEEDS_PARSER.search(_PLAIN_CODE.sub("-", title)) else title
        found.append(Anchor(slugger.slug(nfc(plain)), heading.span))
        if "][" in title:  # a site generator may define the link elsewhere
            found.append(Anchor(Slugger().slug(re.sub(r"\]\[[^\]]*\]", "", nfc(plain))), heading.span))
        if own := _OWN_ID.search(title):
            found.append(Anchor(own[1], heading.span))
    found += [Anchor(span.of(file.text), span) for span in html_ids(file)]
    by_key: dict[str, Anchor] = {}
    for anchor in found:
        by_key.setdefault(anchor_key(anchor.name), anchor)
    return by_key


def anchor_key(name: str) -> str:
    """Reports differ on whether GitHub keeps an emoji's variation selector, so it counts for nothing."""
    return caseless(unquoted(name)).replace("\ufe0f", "").removeprefix("user-content-")


class Numbered(NamedTuple):
    heading: Heading
    plainly: bool  # `5. Checks` or `Section 5`, unlike `Step 5`
    set_off: bool  # by a stop or a bracket, unlike `3 ways to win`


@query
def numbered_headings(file: File) -> dict[str, Numbered]:
    section_word = either(word_lists()["section"])
    opening = re.compile(rf"(?i)[\W_]*(?:{section_word}\s*|([^\W\d]+\s+))?([0-9]+(?:\.[0-9]+)*)(?![0-9A-Za-z]{{2}})")
    numbered: dict[str, Numbered] = {}
    for heading in headings(file):
        if match := opening.match(nfc(heading.title(file))):
            numbered.setdefault(
                match[2], Numbered(heading, not match[1], match.string[match.end() :][:1] in tuple(".):\u3001"))
            )
    return numbered


@query
def extents(file: File) -> list[Span]:
    """What each heading owns: all from its start up to the next one of its level or above."""
    next_start, found = [len(file.text)] * 7, []
    for heading in reversed(headings(file)):
        found.append(Span(heading.start, next_start[heading.level]))
        next_start[heading.level :] = [heading.start] * (7 - heading.level)
    return found[::-1]


def section_under(file: File, start: int) -> Span:
    """From this offset to the end of what the heading at it, or the next one, owns."""
    ends = (extent.end for heading, extent in zip(headings(file), extents(file), strict=True) if heading.end > start)
    return Span(start, next(ends, len(file.text)))
