"""The words that name a secret, in English, Vietnamese and Chinese, and where a text has them."""

import os
from functools import cache

# It lists each Vietnamese word in NFC and in NFD, which saves loading `unicodedata`.
_WORDS_FILE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "secret-words.json")

# Each is searched for in the whole text, so there are few. `names.py` reads the rest of the name.
_ENGLISH_STEMS = (b"key", b"token", b"secret", b"pass", b"pwd", b"bearer", b"authorization", b"credential", b"khau")


def find_stems(text: str, data: bytes) -> list[tuple[int, int, str]]:
    """The start and end of each word, and what it names (as in `names.py`) if it is not English."""
    found = []
    lowered = data.lower()
    for stem in _ENGLISH_STEMS:
        start = lowered.find(stem)
        while start >= 0:
            end = start + len(stem)
            found.append((start, end, ""))
            start = lowered.find(stem, end)
    return found if text.isascii() else found + _foreign_stems(text)


def _foreign_stems(text: str) -> list[tuple[int, int, str]]:
    meanings: dict[tuple[int, int], str] = {}
    for character, spellings in _foreign_spellings().items():
        if character in text:
            for word, meaning in spellings:
                start = text.find(word)
                while start >= 0:
                    meanings[start, start + len(word)] = meaning
                    start = text.find(word, start + len(word))
    # A harmless phrase, such as the Vietnamese for "keyword", cancels the word that it starts or ends with.
    harmless = {edge for span, meaning in meanings.items() if meaning == "harmless" for edge in span}
    return [(start, end, meaning) for (start, end), meaning in meanings.items() if harmless.isdisjoint((start, end))]


@cache
def _foreign_spellings() -> dict[str, set[tuple[str, str]]]:
    """Every spelling of every word, under its highest character: looking for one character is ten times faster."""
    import json  # Only a text that is not ASCII pays for this.

    with open(_WORDS_FILE, encoding="utf-8") as file:
        words: dict[str, list[str]] = json.load(file)
    by_character: dict[str, set[tuple[str, str]]] = {}
    for meaning, names in words.items():
        for name in names:
            for spelling in {name, name[0].upper() + name[1:], _title(name), name.upper()}:
                by_character.setdefault(max(spelling), set()).add((spelling, meaning))
    return by_character


def _title(name: str) -> str:
    return " ".join(word.capitalize() for word in name.split())  # `str.title` starts a word after a combining mark
