"""Following a line from an old version of a file to today's.

A whole diff costs far more than this, and loses lines that moved past one another.
"""

import re
from contextlib import suppress

from mindlint.text.words import nfc

_CONTEXT = 6
_SAMPLE = 4  # lines at each end of a range
_PUNCTUATION = "{}()[];,/*#- "
_LIGHT_EDIT = 0.6  # the share of its words that a line keeps through an edit, and is still itself


def _words(line: str) -> set[str]:
    return set(re.findall(r"\w+", line))


def stripped_lines(text: str) -> list[str]:
    """Indentation counts for nothing."""
    return list(map(str.strip, nfc(text).removesuffix("\n").split("\n")))


def _places(lines: list[str], line: str) -> list[int]:
    found = [-1]
    with suppress(ValueError):
        while True:
            found.append(lines.index(line, found[-1] + 1))
    return found[1:]


class Versions:
    """Lines count from 1."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self.old, self.new = old, new

    def follow_range(self, first: int, last: int) -> tuple[int, int] | None:
        """None if most of the range is gone."""
        numbers = range(first, min(last, len(self.old)) + 1)
        telling = [number for number in numbers if self.old[number - 1].strip(_PUNCTUATION)] or list(numbers)
        sample = telling if len(telling) <= 2 * _SAMPLE else telling[:_SAMPLE] + telling[-_SAMPLE:]
        moves = [(number, found - number) for number in sample if (found := self.follow(number))]
        if not moves or (len(moves) * 2 < len(sample) and moves[0][0] != sample[0]):
            return None
        new_first, new_last = max(first + moves[0][1], 1), min(last + moves[-1][1], len(self.new))
        torn_apart = not new_first <= new_last <= new_first + 3 * (last - first) + 10
        return new_first, min(new_first + last - first, len(self.new)) if torn_apart else new_last

    def follow(self, number: int) -> int | None:
        index = number - 1
        line = self.old[index]
        places = _places(self.new, line)
        if len(places) == 1 == self.old.count(line) and line.strip(_PUNCTUATION):
            return places[0] + 1
        ranked = [(self._shared_context(index, place), -abs(place - index), place) for place in places]
        if ranked and (max(ranked)[0] >= 2 or index in places):
            return max(ranked)[2] + 1
        return self._edited(index)

    def _shared_context(self, index: int, place: int) -> int:
        steps = range(max(-_CONTEXT, -index, -place), min(_CONTEXT + 1, len(self.old) - index, len(self.new) - place))
        return sum(self.old[index + step] == self.new[place + step] != "" for step in steps if step)

    def _edited(self, index: int) -> int | None:
        """A new line much like the old one, near where its neighbours went."""
        words = _words(self.old[index])
        expected = {index}
        for neighbour in range(max(index - _CONTEXT, 0), min(index + _CONTEXT + 1, len(self.old))):
            places = _places(self.new, self.old[neighbour])
            if len(places) == 1 == self.old.count(self.old[neighbour]):
                expected.add(places[0] + index - neighbour)
        nearby = {place for centre in expected for place in range(max(centre - 3, 0), min(centre + 4, len(self.new)))}
        ranked = [
            (len(words & (theirs := _words(self.new[place]))) / len(words | theirs), -abs(place - index), place)
            for place in nearby
            if words and self.new[place] not in self.old
        ]
        return max(ranked)[2] + 1 if ranked and max(ranked)[0] >= _LIGHT_EDIT else None
