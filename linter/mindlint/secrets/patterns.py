"""Patterns that are compiled on first use: most texts need none, and one costs as much as scanning 10 KB."""

import re
from functools import cache

LOWER = "abcdefghijklmnopqrstuvwxyz"
DIGITS = "0123456789"
ALNUM = LOWER + LOWER.upper() + DIGITS


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """In ASCII mode, so that a word ends where Chinese text starts."""
    return re.compile(pattern, re.ASCII)


def translation(members: str, replacements: str, others: bytes) -> bytes:
    """A table for `bytes.translate` that maps `members` to `replacements`, and the rest as `others` does."""
    table = bytearray(others)
    for member, replacement in zip(members.encode(), replacements.encode(), strict=True):
        table[member] = replacement
    return bytes(table)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
