"""Places in a text, as code-point offsets."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def touches(self, offset: int) -> bool:
        return self.start <= offset <= self.end

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


class Edit(NamedTuple):
    span: Span
    text: str


class Regions:
    """Sorted spans that don't overlap, to ask whether an offset is in one."""

    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        self.spans = sorted(spans)
        self._starts = [start for start, _ in self.spans]

    def around(self, offset: int) -> Span | None:
        index = bisect_right(self._starts, offset) - 1
        return Span(*self.spans[index]) if index >= 0 and offset < self.spans[index][1] else None

    def __contains__(self, offset: int) -> bool:
        return self.around(offset) is not None


def splice(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that don't overlap."""
    pieces, done = [], 0
    for span, replacement in sorted(edits):
        pieces += [text[done : span.start], replacement]
        done = span.end
    return "".join([*pieces, text[done:]])
