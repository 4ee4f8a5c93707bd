"""Finds provider keys: long runs of key characters first, then the few shapes whose prefix is in the run."""

import re
from collections.abc import Iterator
from functools import cache

from mindlint.secrets.patterns import ALNUM, DIGITS, LOWER, compiled
from mindlint.secrets.placeholders import ELLIPSES, is_placeholder
from mindlint.secrets.randomness import reads_as_words
from mindlint.secrets.samples import is_sample
from mindlint.secrets.shape import Span
from mindlint.secrets.shapes import TOKENS


def _table(members: str, replacement: str, others: bytes) -> bytes:
    """A table for `bytes.translate` that maps `members` to `replacement`, and the rest as `others` does."""
    table = bytearray(others)
    for member, byte in zip(members.encode(), replacement.encode(), strict=True):
        table[member] = byte
    return bytes(table)


_KEY_CHARACTERS = ALNUM + "_-+/=.:"
_BLANKS = b" " * 256
_TO_RUNS = _table(_KEY_CHARACTERS, "a" * len(_KEY_CHARACTERS), _BLANKS)
_TO_WORDS = _table(ALNUM, ALNUM, _BLANKS)
_TO_OUTLINE = _table(ALNUM + "_-", "a" * 64, bytes(range(256)))

_SHORTEST_KEY = b"a" * 16
_DIGITS_AND_CAPITALS = (DIGITS + LOWER.upper()).encode()
_UNPREFIXED = [
    (index, shape.marker.encode(), shape.outline.encode()) for index, shape in enumerate(TOKENS) if shape.outline
]
_SHORTEST_OUTLINE = min(len(outline) for _, _, outline in _UNPREFIXED)

_HEAD = 3  # A prefix is looked up by this many characters of its first word.
_WHOLE_BODY = 32  # A shorter body before an ellipsis is a key that was cut off.

# What is left of `\n`, `%3D` or a terminal colour at the start of a run, by the character before the run.
_ESCAPE_TAILS = {"\\": "[nrt]|u00..", "%": "[0-9A-F]{2}", "[": r"\d{1,3}m", ";": r"\d{1,3}m"}


def find_tokens(text: str, data: bytes) -> list[tuple[int, int, int]]:
    """The start, end and index in `TOKENS` of every match. Matches of different shapes may overlap."""
    found: list[tuple[int, int, int]] = []
    runs = data.translate(_TO_RUNS)
    start = runs.find(_SHORTEST_KEY)
    while start >= 0:
        end = runs.find(b" ", start)
        if end < 0:
            end = len(runs)
        run = data[start:end]
        # Most long runs are paths and names, with neither a digit nor a capital.
        if len(run.translate(None, _DIGITS_AND_CAPITALS)) < len(run):
            found += _keys_in_run(text, run, start)
            if tail := _escape_tail(text, start):
                found += _keys_in_run(text, run[tail:], start + tail)
        start = runs.find(_SHORTEST_KEY, end)
    return found


def find_session_keys(text: str) -> list[Span]:
    """Every word that starts with `sk-` and has a digit among six or more key characters, however fake it looks."""
    found = []
    start = text.find("sk-")
    while start >= 0:
        end = start + 3
        if _starts_word(text, start) and (match := compiled(r"[\w-]{6,}").match(text, end)):
            end = match.end()
            if any(map(str.isdigit, match[0])):
                found.append((start, end))
        start = text.find("sk-", end)
    return found


def _starts_word(text: str, at: int) -> bool:
    return at == 0 or text[at - 1] not in ALNUM or text.endswith(("\\n", "\\t"), 0, at)


def _escape_tail(text: str, start: int) -> int:
    pattern = _ESCAPE_TAILS.get(text[start - 1 : start])
    if pattern is None or (pattern.endswith("m") and not text[start].isdigit()):
        return 0
    match = compiled(pattern).match(text, start)
    return len(match[0]) if match else 0


def _keys_in_run(text: str, run: bytes, start: int) -> Iterator[tuple[int, int, int]]:
    for index in _likely_shapes(run):
        for match in compiled(_pattern(index)).finditer(run.decode()):
            body, end = match["body"], start + match.end()
            if len(body) < _WHOLE_BODY and text.startswith(ELLIPSES, end):
                continue
            if not (is_placeholder(body) or reads_as_words(body) or is_sample(match[0])):
                yield start + match.start("body" if TOKENS[index].prefix_is_label else 0), end, index


def _likely_shapes(run: bytes) -> set[int]:
    by_head = _prefixes_by_head()
    likely = set()
    for head in {word[:_HEAD] for word in run.translate(_TO_WORDS).split()}:
        if head in by_head:
            likely |= {index for prefix, index in by_head[head] if prefix in run}
    if len(run) >= _SHORTEST_OUTLINE:
        run_outline = run.translate(_TO_OUTLINE)
        likely |= {index for index, marker, outline in _UNPREFIXED if outline in run_outline and marker in run}
    return likely


@cache
def _prefixes_by_head() -> dict[bytes, list[tuple[bytes, int]]]:
    by_head: dict[bytes, list[tuple[bytes, int]]] = {}
    for index, shape in enumerate(TOKENS):
        for prefix in shape.prefixes.encode().split():
            by_head.setdefault(prefix[:_HEAD].translate(_TO_WORDS).split()[0], []).append((prefix, index))
    return by_head


@cache
def _pattern(index: int) -> str:
    shape = TOKENS[index]
    prefixes = "|".join(map(re.escape, sorted(shape.prefixes.split(), key=len, reverse=True)))
    # A Telegram token follows `/bot` in the URL of every call.
    return f"(?:(?<![A-Za-z0-9])|(?<=/bot))(?:{prefixes})(?P<body>{shape.body})"
