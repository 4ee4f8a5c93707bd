"""The words of a mind file: both built-in vocabularies, or those that the config gives."""

import re
from functools import cached_property

from mindlint.text.words import DASHES, Words, caseless, either, nfc, word_lists

LANGUAGES = ("en", "vi")
_VIETNAMESE_LETTER = "[\u0110\u0111\u01a0\u01a1\u01af\u01b0\u031b\u1ea0-\u1ef9]"


def language_of(text: str) -> str:
    return "vi" if re.search(_VIETNAMESE_LETTER, text) else "en"


def _hyphenated(text: str) -> str:
    """The text in lower case, with a hyphen for each dash. A pattern with a class of dashes is slow to compile."""
    text = caseless(text)
    for dash in DASHES.removeprefix("\\"):
        text = text.replace(dash, "-")
    return text


def _lead(marker: str) -> str:
    """The words of `[redacted a1b2c3d4]` or `(compacted - <commit>)`, where the config gives a whole marker."""
    return re.sub(rf"^[(\[]|[\s{DASHES}]*(?:<[^>]*>|\{{[^}}]*\}}|[0-9a-f]{{8}})?[)\]]$", "", marker)


class Vocabulary:
    def __init__(self, replaced: dict[str, list[str]]) -> None:
        self._replaced = replaced
        if "carry_labels" in replaced:  # there is no telling which of a team's own labels mean waiting
            self._replaced = {**replaced, "waiting_labels": replaced["carry_labels"]}

    def written(self, kind: str, language: str) -> list[str]:
        """The words to write into a file of this language."""
        return self._replaced.get(kind) or word_lists()["session"][language][kind]

    def accepted(self, kind: str) -> list[str]:
        """The words of this kind in every language."""
        return list(dict.fromkeys(word for language in LANGUAGES for word in self.written(kind, language)))

    def is_a(self, kind: str, label: str | None) -> bool:
        return label is not None and caseless(label) in map(caseless, self.accepted(kind))

    def offered_labels(self, language: str) -> list[str]:
        """The labels to choose from in a file of this language: those of an open item, and then of a settled one."""
        return list(dict.fromkeys([*self.written("labels", language), *self.written("settled_labels", language)]))

    @cached_property
    def every_label(self) -> list[str]:
        return list(dict.fromkeys(label for language in LANGUAGES for label in self.offered_labels(language)))

    @cached_property
    def labels(self) -> Words:
        """Finds the labels of an open item."""
        return Words(self.accepted("labels"))

    @cached_property
    def _empty(self) -> re.Pattern[str]:
        """Runs on text whose dashes are all hyphens."""
        markers = (_hyphenated(marker).rstrip(")]").split("-") for marker in self.accepted("empty"))
        spellings = (r"\s*-+\s*".join(re.escape(part.strip()) for part in parts if part) for parts in markers)
        return re.compile(rf"[\s*_`>|]*(?:{'|'.join(spellings)})(?![^\W_])")

    def after_empty_marker(self, text: str) -> str | None:
        """The reason that follows the marker, or None if the text doesn't open with one."""
        text = _hyphenated(text)
        marker = self._empty.match(text)
        return text[marker.end() :].strip(" \n)]*_`.") if marker else None

    def mask(self, language: str, digits: str) -> str:
        return f"[{_lead(self.written('mask', language)[0])} {digits}]"

    def split_at_masks(self, text: str) -> list[str]:
        """The text before, between and after its masks."""
        return re.split(rf"(?i)\[{either(map(_lead, self.accepted('mask')))} [0-9a-f]{{8}}\]", nfc(text))

    def compacted(self, language: str, commit: str) -> str:
        """The marker that stands for a compacted block's text."""
        return f"({_lead(self.written('compacted', language)[0])} \u2014 {commit})"

    def is_compacted(self, body: str) -> bool:
        words = either(map(_lead, self.accepted("compacted")))
        marker = rf"(?i)[*_]*\({words}\s*[{DASHES}]+\s*`?[0-9a-f]{{4,64}}`?\)[*_]*(?:\s+-{{3,}})?"
        return body.lstrip().startswith(("(", "*", "_")) and re.fullmatch(marker, nfc(body).strip()) is not None
