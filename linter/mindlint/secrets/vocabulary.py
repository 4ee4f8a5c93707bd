"""The words that name a secret, in English, Vietnamese and Chinese, and where a text has them."""

import os
from functools import cache

from mindlint.secrets.names import ACCOUNT, PASSWORD, SEED
from mindlint.secrets.patterns import compiled

Stem = tuple[int, int, str]  # start, end, and the meaning as in `names.py`; empty if the rest of the name decides it

# It lists each Vietnamese word in NFC and in NFD, which saves loading `unicodedata`.
_WORDS_FILE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "secret-words.json")

# Each pattern is a pass over the whole text, and a fast one only if it starts with a rare letter. So stems share such
# a letter where they can, and a pattern may match only the end of one.
_ENGLISH_STEMS = (
    r"k(?:ey(?!word|board)|hau|en(?<=token)(?!iz)|(?<=\bmk)(?<!\.mk)(?=:)|(?<=pk)(?<![a-z0-9]pk)(?=.{1,3}0x))",
    r"p(?:ass(?![ei])|wd|hrase|w(?<![a-z0-9]pw)(?=[:=]))",
    r"cre(?:t(?<=secret)|dential)",
    r"b(?:earer|y(?= ['\"])(?:(?<=identified by)|(?<=_password by)))",
    r"h(?:orization(?<=authorization)|=(?<=auth=)(?=\w*\())",
    r"seed\b",
    "mnemonic",
    "login",
)
# By what a pattern matched, where that is not a whole stem with no meaning of its own: the stem, and its meaning.
_BY_MATCH = {
    "ken": ("token", ""),
    "cret": ("secret", ""),
    "horization": ("authorization", ""),
    "k": ("mk", PASSWORD),  # short for the Vietnamese "mat khau"; or "pk", before a wallet's key
    "pw": ("pw", PASSWORD),
    "by": ("by", PASSWORD),  # SQL's IDENTIFIED BY
    "h=": ("auth=", ACCOUNT),
    "login": ("login", ACCOUNT),
    **{word: (word, SEED) for word in ("phrase", "seed", "mnemonic")},
}


def find_stems(text: str, data: bytes) -> list[Stem]:
    """The words that may name a secret, in order."""
    lowered = data.lower().decode()
    found = [] if text.isascii() else _foreign_stems(text)
    for pattern in _ENGLISH_STEMS:
        for match in compiled(pattern).finditer(lowered):
            stem, meaning = _BY_MATCH.get(match[0]) or (match[0], "")
            found.append((match.end() - len(stem), match.end(), meaning))
    return sorted(found)


def _foreign_stems(text: str) -> list[Stem]:
    by_character, harmless = _foreign_spellings()
    found = []
    for character in filter(text.__contains__, by_character):
        for word, meaning in by_character[character]:
            start = text.find(word)
            while start >= 0:
                end = start + len(word)
                # A harmless phrase, such as the Vietnamese for "keyword", cancels the word that it starts or ends with.
                if not (text.startswith(harmless, start) or text.endswith(harmless, 0, end)):
                    found.append((start, end, meaning))
                start = text.find(word, end)
    return found


@cache
def _foreign_spellings() -> tuple[dict[str, list[tuple[str, str]]], tuple[str, ...]]:
    """Each spelling with its meaning, under one of its characters; and the spellings of the harmless phrases.

    Looking for one character is ten times faster than looking for a word.
    """
    import json  # Only a text that is not ASCII pays for this.

    with open(_WORDS_FILE, encoding="utf-8") as file:
        words: dict[str, list[str]] = json.load(file)
    harmless = tuple(spelling for phrase in words.pop("harmless") for spelling in _spellings(phrase))
    by_character: dict[str, list[tuple[str, str]]] = {}
    for meaning, names in words.items():
        for spelling in (spelling for name in names for spelling in _spellings(name)):
            character = next(filter(by_character.__contains__, spelling), max(spelling))
            by_character.setdefault(character, []).append((spelling, meaning))
    return by_character, harmless


def _spellings(name: str) -> dict[str, None]:
    title = " ".join(word.capitalize() for word in name.split())  # `str.title` starts a word after a combining mark
    return dict.fromkeys((name, name[0].upper() + name[1:], title, name.upper()))
