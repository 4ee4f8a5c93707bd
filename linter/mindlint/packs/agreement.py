"""Whether a unit says what its row in the index says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.packs.fields import QUALIFIER, is_placeholder
from mindlint.packs.sections import headings_above
from mindlint.packs.units import Unit
from mindlint.text.span import Span
from mindlint.text.words import COLONS, DASHES, Words, nfc

_MOST_WORDS = 8


class Statement(NamedTuple):
    """What a unit says under a column's name."""

    text: str
    span: Span

    @property
    def phrase(self) -> str:
        """Its opening words, up to the first punctuation."""
        opening = re.split(rf"[,;\n(\uff08\uff0c\uff1b\u3002|]|\.(?!\w)| [{DASHES}]", re.sub("[*`]", "", self.text))[0]
        return " ".join(opening.split()[:_MOST_WORDS])

    def opens_with(self, cell: str) -> bool:
        """Markup, letter case and a remark in brackets in the cell make no difference."""
        wanted = _plain(re.sub(QUALIFIER, "", cell)) or _plain(cell)
        text = _plain(self.text)
        return Words([wanted]).opens(text) or Words([wanted]).opens(re.sub(r"^\W+", "", text))


def statements(unit: Unit, column: str) -> Iterator[Statement]:
    """The unit's fields of that name, and any heading above it that opens with the name, such as "Phase 2"."""
    for field in unit.called(column):
        if (text := unit.text_of(field)) and not is_placeholder(text):
            yield Statement(text, field.label)
    for heading in headings_above(unit):
        if match := re.match(rf"(?i)[\W\d_]{{0,12}}{re.escape(nfc(column))}[\s{COLONS}]*(?=\d)", nfc(heading.text)):
            yield Statement(match.string[match.end() :], heading.span)
            yield Statement(match.string[match.start() :].lstrip("*_ "), heading.span)


def disagreement(unit: Unit, column: str, cell: str) -> Statement | None:
    """What the unit says instead of the index's cell. None if they agree, or if either says nothing."""
    stated = list(statements(unit, column)) if _plain(cell).strip(f" {DASHES}") else []
    return None if any(statement.opens_with(cell) for statement in stated) else next(iter(stated), None)


def _plain(text: str) -> str:
    return " ".join(re.sub("[*_`~]", "", nfc(text)).split())
