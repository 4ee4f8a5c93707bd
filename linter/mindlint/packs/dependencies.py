"""Which of the ids in a dependency field a unit really waits for."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span
from mindlint.text.words import COLONS, Composed, either, known_words, word_lists

_CLAUSE = lazy(r"(?:[^()\uff08\uff09;\uff1b\u3002|\n.\u2014]|\.(?=\w))+")
_COMMA = lazy("[,\uff0c]")


def waited_for(value: str, ids: list[Span]) -> list[Span]:
    """Leaves out the ids that the unit blocks or may run beside, and all of them if the value opens with "none"."""
    opening = value.lstrip(f" \t\n*_`([\uff08{COLONS}")
    if not ids or opening.startswith(("\u2014", "\u2013")) or known_words("none").opens(opening.lstrip("- ")):
        return []
    composed = Composed(value)
    others = Regions(_other_relations(composed, [span.start for span in ids]))
    return [span for span in ids if span.start not in others]


@cache
def _relation() -> re.Pattern[str]:
    words = word_lists()
    return re.compile(
        rf"(?i)(?:^|[,\uff0c])\W{{0,9}}{either(words['blocks'])}|(?P<parallel>{either(words['parallel'])})"
    )


def _other_relations(composed: Composed, id_starts: list[int]) -> Iterator[Span]:
    """A relation's ids follow its word, as in "parallel with P3", or else lead up to it, as they do in Chinese."""
    for clause in _CLAUSE.finditer(composed.text):
        if not (word := _relation().search(clause[0])):
            continue
        rest = composed.original(clause.start() + word.start(), clause.end())
        has_ids_after = bisect_left(id_starts, rest.start) < bisect_left(id_starts, rest.end)
        if has_ids_after or not word["parallel"]:
            yield rest
        elif (start := _subject_start(clause[0][: word.start()], opens_value=not clause.start())) is not None:
            yield composed.original(clause.start() + start, clause.start() + word.start())


def _subject_start(lead: str, *, opens_value: bool) -> int | None:
    """Where the ids begin that the words after `lead` are about. None if they are the dependencies themselves."""
    after_comma = max((comma.end() for comma in _COMMA.finditer(lead)), default=0)
    if with_word := re.compile(either(word_lists()["with-before"])).search(lead, after_comma):
        return with_word.start()
    return None if opens_value else 0
