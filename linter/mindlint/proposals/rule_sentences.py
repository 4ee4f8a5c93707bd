"""The sentences of a contract, and which of them forbid something."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.syntax.tree import Block
from mindlint.text.lazy import lazy
from mindlint.text.words import either, known_words, nfc, word_lists

_SENTENCE = lazy(r"(?:`[^`\n]*`|[^.!?;\u3002\uff1b]|[.!?](?=\S))+[.!?\u3002]?")
_MOST_WORDS_IN_A_LEAD = 8


class Sentence(NamedTuple):
    text: str
    line: int
    block: int  # the offset of its paragraph or row
    lead: str  # the heading or line that makes a prohibition of it, such as "Never:" or "Needs my approval"

    @property
    def never(self) -> re.Match[str] | None:
        """Its own word that forbids."""
        return word_in(self.text, "must-not") or word_in(self.text, "is-forbidden")

    @property
    def forbids(self) -> bool:
        return bool(self.lead or self.never or known_words("needs-approval").first(self.text))


def rule_sentences(file: File) -> Iterator[Sentence]:
    """Each sentence outside the headings."""
    of_section = lead = ""
    for block in file.document.prose:
        text = block.text_span.of(file.document.visible)
        if block.kind == "heading":
            of_section = lead = _as_lead(text)
            continue
        if not _is_listed(file, block):
            lead = of_section
        for match in _SENTENCE.finditer(text):
            line = file.source.line_of(block.base + match.end() - len(match[0].lstrip()))
            yield Sentence(_plain(match[0]), line, block.start, lead)
        if text.rstrip("*").endswith((":", "\uff1a")):
            lead = _as_lead(text)


def _is_listed(file: File, block: Block) -> bool:
    return block.start > file.source.line_at(block.start).start


def _plain(text: str) -> str:
    return " ".join(nfc(text).replace("**", "").split())


def _as_lead(text: str) -> str:
    """The text, if it says that all below it is forbidden. "No approval needed" says the opposite."""
    words = re.sub(r"^[\W\d]+", "", _plain(text)).rstrip(":\uff1a")
    if "`" in words or len(words.split()) > _MOST_WORDS_IN_A_LEAD:
        return ""
    needs_approval = known_words("needs-approval").first(words) and not known_words("waived").first(words)
    return words if needs_approval or known_words("must-not").opens(words) or known_words("deny").opens(words) else ""


def word_in(text: str, kind: str) -> re.Match[str] | None:
    """The first word of this list in a text."""
    return _any_of(kind).search(text)


@cache
def _any_of(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![a-z]){either(word_lists()[kind])}(?![a-z])")


def states_a_limit(text: str) -> bool:
    words = word_lists()
    return re.search(rf"(?i){either([*words['over'], *words['at-most']])}[\s$]*\d", text) is not None
