"""A completion, and how much of what was typed it replaces."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.text.span import Span
from mindlint.text.words import CJK, unaccented

Kind = Literal["rule", "label", "mark", "block", "unit", "file", "folder", "section"]
_LOOK_BACK = 300
_INSIDE_A_WORD = re.compile(rf"(?![{CJK}])[\w\u0300-\u036f]")  # Chinese puts no space before a word


class Completion(NamedTuple):
    label: str
    span: Span  # what it replaces
    kind: Kind
    detail: str | None = None
    text: str | None = None  # what is written, if not the label
    blank: str | None = None  # a stretch of the text that the user is to type over, wherever it occurs
    matched_by: str | None = None  # what the editor compares with the typing, if not the label
    is_sure: bool = False  # nothing else can be meant here, so a list may open unasked and take the Enter key
    is_plain_markdown: bool = False  # any markdown server offers it


class Cursor(NamedTuple):
    file: File
    offset: int

    @property
    def line(self) -> Span:
        return self.file.source.line_at(self.offset)

    @property
    def before(self) -> str:
        return self.file.text[max(self.line.start, self.offset - _LOOK_BACK) : self.offset]

    @property
    def after(self) -> str:
        return self.file.text[self.offset : self.line.end]

    def typed(self, text: str) -> Span:
        """The span of this much text, just before the cursor."""
        return Span(self.offset - len(text), self.offset)


def completing(cursor: Cursor, words: Collection[str]) -> tuple[Span, list[str]]:
    """The longest stretch before the cursor that begins some of the words, and those words. Accents and case aside."""
    before, plain = cursor.before, {word: unaccented(word) for word in words}
    for start in range(len(before) + 1):
        if not (start and _INSIDE_A_WORD.match(before, start - 1)):
            typed = unaccented(before[start:])
            if begun := [word for word in words if plain[word].startswith(typed)]:
                return cursor.typed(before[start:]), begun
    return cursor.typed(""), []
