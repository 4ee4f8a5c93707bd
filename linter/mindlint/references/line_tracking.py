"""Following a line from an old version of a file to today's.

A whole diff costs far more than this, and loses lines that moved past one another.
"""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property, lru_cache

from mindlint.db.file import File
from mindlint.db.query import permanent
from mindlint.db.snapshot import Snapshot
from mindlint.references.line_changes import stripped_lines
from mindlint.text.words import nfc

_CONTEXT = 6
_SAMPLE = 4  # lines at each end of a range
_MOST_COPIES = 40  # of a repeated line, on each side of where it was
_PUNCTUATION = "{}()[];,/*#- "
_LIGHT_EDIT = 0.6  # the share of its words that a line keeps through an edit, and is still itself


def follow(db: Snapshot, commit: str, old_path: str, now: File, first: int, last: int) -> list[int] | None:
    """Where these lines of that version are in `now`: an empty list if gone, None if they never were there."""
    return _follow(db, commit, old_path, now.path, now.content_id, first, last)


@permanent
def _follow(
    db: Snapshot, commit: str, old_path: str, path: str, _content_id: str, first: int, last: int
) -> list[int] | None:
    old = db.history.text(db.history.object_at(commit, old_path))
    if old is None or not 0 < first <= last <= len(_version(old).lines):
        return None
    return list(_Versions(_version(old), _version(db.file(path).text)).follow_range(first, last) or ())


class _Version:
    def __init__(self, text: str) -> None:
        self.lines = stripped_lines(nfc(text).removesuffix("\n"))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.lines)

    @cached_property
    def indexes(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = {}
        for index, line in enumerate(self.lines):
            indexes.setdefault(line, []).append(index)
        return indexes


_version = lru_cache(64)(_Version)  # many citations lead into one file, and an index is too large to keep for each


def _words(line: str) -> set[str]:
    return set(re.findall(r"\w+", line))


class _Versions:
    """Line numbers count from 1, and indexes from 0."""

    def __init__(self, old: _Version, new: _Version) -> None:
        self.old, self.new = old.lines, new.lines
        self._count_in_old, self._in_new = old.counts, new.indexes

    def follow_range(self, first: int, last: int) -> tuple[int, int] | None:
        """None if most of the range is gone."""
        numbers = range(first, last + 1)
        sample = sorted({*self._telling(numbers), *self._telling(numbers[::-1])} or {*numbers[:_SAMPLE], last})
        moves = [(number, found - number) for number in sample if (found := self._follow(number))]
        if not moves or (len(moves) * 2 < len(sample) and moves[0][0] != sample[0]):
            return None
        new_first, new_last = max(first + moves[0][1], 1), min(last + moves[-1][1], len(self.new))
        torn_apart = not new_first <= new_last <= new_first + 3 * (last - first) + 10
        return new_first, min(new_first + last - first, len(self.new)) if torn_apart else new_last

    def _telling(self, numbers: range) -> list[int]:
        """The first few of these lines that hold more than punctuation."""
        return [number for number in numbers[: 10 * _SAMPLE] if self.old[number - 1].strip(_PUNCTUATION)][:_SAMPLE]

    def _follow(self, number: int) -> int | None:
        index = number - 1
        line = self.old[index]
        if line.strip(_PUNCTUATION) and (only := self._only_place(line)) is not None:
            return only + 1
        expected = self._expected(index)
        copies = self._in_new.get(line, [])
        middle = bisect_left(copies, index)
        places = {*copies[max(middle - _MOST_COPIES, 0) : middle + _MOST_COPIES]}
        places |= {place for place in expected if 0 <= place < len(self.new) and self.new[place] == line}
        ranked = [(self._shared_context(index, place), -abs(place - index), place) for place in places]
        if ranked and (max(ranked)[0] >= 2 or index in places):
            return max(ranked)[2] + 1
        return self._edited(index, expected)

    def _only_place(self, line: str) -> int | None:
        """The new index of a line that each version has once."""
        places = self._in_new.get(line, []) if self._count_in_old[line] == 1 else []
        return places[0] if len(places) == 1 else None

    def _expected(self, index: int) -> set[int]:
        """Where the line would be if it had stayed, or gone with one of its neighbours."""
        neighbours = range(max(index - _CONTEXT, 0), min(index + _CONTEXT + 1, len(self.old)))
        places = ((neighbour, self._only_place(self.old[neighbour])) for neighbour in neighbours)
        return {index, *(place + index - neighbour for neighbour, place in places if place is not None)}

    def _shared_context(self, index: int, place: int) -> int:
        steps = range(max(-_CONTEXT, -index, -place), min(_CONTEXT + 1, len(self.old) - index, len(self.new) - place))
        return sum(self.old[index + step] == self.new[place + step] != "" for step in steps if step)

    def _edited(self, index: int, expected: set[int]) -> int | None:
        """A new line much like the old one, near where it is expected."""
        words = _words(self.old[index])
        nearby = {place for centre in expected for place in range(max(centre - 3, 0), min(centre + 4, len(self.new)))}
        ranked = [
            (len(words & (theirs := _words(self.new[place]))) / len(words | theirs), -abs(place - index), place)
            for place in nearby
            if words and self.new[place] not in self._count_in_old
        ]
        return max(ranked)[2] + 1 if ranked and max(ranked)[0] >= _LIGHT_EDIT else None
