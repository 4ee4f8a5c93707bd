"""The words that name a secret, in English, Vietnamese and Chinese, and where a text has them."""

import os
from functools import cache

_WORDS_FILE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "secret-words.json")

# Each is searched for in the whole text, so there are few. `names.py` reads the rest of the name.
_ENGLISH_STEMS = (b"key", b"token", b"secret", b"pass", b"pwd", b"bearer", b"basic ", b"credential", b"khau")


def find_stems(text: str, data: bytes) -> list[tuple[int, int, str]]:
    """The start and end of each word, and what it names ("password" or "key") if it is not English."""
    found = []
    lowered = data.lower()
    for stem in _ENGLISH_STEMS:
        start = lowered.find(stem)
        while start >= 0:
            end = start + len(stem.rstrip())
            found.append((start, end, ""))
            start = lowered.find(stem, end)
    if not text.isascii():
        for character, spellings in _foreign_spellings().items():
            if character in text:
                for word, meaning in spellings:
                    start = text.find(word)
                    while start >= 0:
                        found.append((start, start + len(word), meaning))
                        start = text.find(word, start + len(word))
    return found


@cache
def _foreign_spellings() -> dict[str, set[tuple[str, str]]]:
    """Every spelling of every word, under its highest character: looking for one character is ten times faster."""
    import json  # Only a text that is not ASCII pays for these imports.
    import unicodedata

    with open(_WORDS_FILE, encoding="utf-8") as file:
        words: dict[str, list[str]] = json.load(file)
    by_character: dict[str, set[tuple[str, str]]] = {}
    for meaning, names in words.items():
        for name in names:
            for cased in {name, name.capitalize(), name.title(), name.upper()}:
                for spelling in (cased, unicodedata.normalize("NFD", cased)):
                    by_character.setdefault(max(spelling), set()).add((spelling, meaning))
    return by_character
