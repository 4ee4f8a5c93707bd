"""The headings that a unit stands under, such as "Phase 2"."""

import re
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.packs.units import Unit
from mindlint.syntax.tree import Block
from mindlint.text.span import Span
from mindlint.text.words import either, nfc, word_lists


class Stage(NamedTuple):
    """A numbered part of a plan."""

    word: str
    number: int
    heading: Span

    def is_before(self, other: "Stage") -> bool:
        """Numbers that run against the order of the file belong to two plans."""
        is_alike = self.word.casefold() == other.word.casefold()
        return is_alike and self.number < other.number and self.heading < other.heading

    def __str__(self) -> str:
        return f"{self.word} {self.number}"


def headings_above(unit: Unit) -> list[Block]:
    """The headings whose sections hold the unit, the innermost first."""
    file = unit.file
    headings = file.document.headings
    place = bisect_left(headings, unit.title.end, key=lambda heading: heading.start) - 1
    return [heading for heading in _ancestries(file)[place] if heading.span != unit.title] if place >= 0 else []


@query
def _ancestries(file: File) -> list[list[Block]]:
    """For each heading: itself, and those above it."""
    found: list[list[Block]] = []
    for heading in file.document.headings:
        outer = [other for other in found[-1] if other.level < heading.level] if found else []
        found.append([heading, *outer])
    return found


@cache
def _stage_heading() -> re.Pattern[str]:
    return re.compile(rf"(?i)[\W\d_]{{0,12}}({either(word_lists()['stage'])}) ?([0-9]{{1,3}})(?![0-9])")


def stage_of(unit: Unit) -> Stage | None:
    for heading in headings_above(unit):
        if match := _stage_heading().match(nfc(heading.text)):
            return Stage(match[1], int(match[2]), heading.span)
    return None
