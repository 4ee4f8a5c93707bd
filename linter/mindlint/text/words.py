"""Matching words however they were typed: in any case, composed or not, with or without accents."""

import json
import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from mindlint.text.span import Span

# These three go between the brackets of a pattern.
DASHES = "\\-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d"
COLONS = ":\uff1a"
# Scripts that put no space between words, so that no word boundary can be asked of them.
CJK = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_COMBINING = "\u0300-\u036f\u1160-\u11ff\u3099\u309a"
DATA_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")


def nfc(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def caseless(text: str) -> str:
    return nfc(text).casefold()


def bare(text: str) -> str:
    """Lower-case words without accents or punctuation, as someone in a hurry types them."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(text)))


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The choice that `word` is probably a slip for."""
    import difflib

    by_bare_form = {bare(choice): choice for choice in sorted(choices, reverse=True)}
    close = difflib.get_close_matches(bare(word)[:200], by_bare_form, n=1, cutoff=cutoff)
    return by_bare_form[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    near = nearest(word, choices, 0.6)
    return f"; did you mean `{near}`?" if near else ""


def shared_length(a: Sequence[str], b: Sequence[str]) -> int:
    """How many letters, or lines, the two have in common at their start."""
    return next(
        (index for index, pair in enumerate(zip(a, b, strict=False)) if pair[0] != pair[1]), min(len(a), len(b))
    )


def one_slip_apart(a: str, b: str) -> bool:
    """Whether one letter was added, dropped, changed or swapped with its neighbour. Digits are never slips."""
    if abs(len(a) - len(b)) > 1:
        return False
    start = shared_length(a, b)
    a, b = a[start:], b[start:]
    tail = shared_length(a[::-1], b[::-1])
    a, b = a[: len(a) - tail], b[: len(b) - tail]
    if any(char.isdigit() for char in a + b):
        return False
    return max(len(a), len(b)) == 1 or (len(a) == 2 and a == b[::-1])


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def either(words: Iterable[str]) -> str:
    """A pattern for any of these words, the longest first."""
    return "(?:" + ("|".join(re.escape(nfc(word)) for word in sorted(words, key=len, reverse=True)) or "(?!)") + ")"


def data_text(name: str) -> str:
    with open(os.path.join(DATA_FOLDER, name), encoding="utf-8") as file:
        return file.read()


@cache
def word_lists() -> dict[str, Any]:
    """The source is ASCII, so the words that mindlint knows are in data/words, in a file for each subject."""
    subjects = sorted(os.listdir(os.path.join(DATA_FOLDER, "words")))
    return {name: words for subject in subjects for name, words in json.loads(data_text(f"words/{subject}")).items()}


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether `text[start:end]` is not the middle of a longer word."""

    def joined(left: str, right: str) -> bool:
        return all(char.isalnum() and char < "\u2e80" for char in (left, right))

    return not (
        joined(text[start - 1 : start], text[start : start + 1]) or joined(text[end - 1 : end], text[end : end + 1])
    )


class Words:
    """Finds any of some words or phrases, whole, in any case."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(map(caseless, words), key=len, reverse=True)

    def _found(self, text: str) -> Iterator[tuple[int, str]]:
        text = caseless(text)
        for word in [word for word in self._words if word in text]:
            start = text.find(word)
            while start >= 0:
                if stands_alone(text, start, start + len(word)):
                    yield start, word
                start = text.find(word, start + 1)

    def first(self, text: str) -> str | None:
        return min(self._found(text), key=lambda found: found[0], default=(0, None))[1]

    def last_start(self, text: str) -> int:
        """Of the word that turns up last; -1 for none."""
        return max((start for start, _ in self._found(text)), default=-1)

    def opens(self, text: str) -> bool:
        return any(start == 0 for start, _ in self._found(text))


@cache
def known_words(name: str) -> Words:
    return Words(word_lists()[name])


class Composed:
    """A text in NFC, for patterns to run on, with the way back to offsets in the original."""

    def __init__(self, original: str) -> None:
        self.text = original
        self._ends: list[int] = []
        self._shifts = [0]
        if not original.isascii() and not unicodedata.is_normalized("NFC", original):
            self.text = re.sub(f".[{_COMBINING}]+", self._compose, original)

    def _compose(self, cluster: re.Match[str]) -> str:
        composed = nfc(cluster.group())
        self._shifts.append(self._shifts[-1] + len(cluster.group()) - len(composed))
        self._ends.append(cluster.end() - self._shifts[-1])
        return composed

    def original(self, start: int, end: int) -> Span:
        return Span(*(offset + self._shifts[bisect_right(self._ends, offset)] for offset in (start, end)))


def places_of_word(text: str, word: str) -> Iterator[int]:
    """Where it starts in the text, and is not part of a longer name or number."""
    start = text.find(word)
    while start >= 0:
        before, after = text[start - 1 : start], text[start + len(word) : start + len(word) + 1]
        if not (_run_together(before, word[:1]) or _run_together(word[-1:], after)):
            yield start
        start = text.find(word, start + 1)


def holds_word(text: str, word: str) -> bool:
    return next(places_of_word(text, word), None) is not None


def _run_together(left: str, right: str) -> bool:
    return all(letter.isascii() and (letter.isalnum() or letter == "_") for letter in (left, right))


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold())).replace("\u0111", "d")
