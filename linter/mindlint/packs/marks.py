"""The marks that say a unit is done."""

import re

from mindlint.db.file import File
from mindlint.packs.index import Row
from mindlint.packs.units import Unit
from mindlint.text.words import Words, nfc, word_lists

_LETTER = r"[^\W\d_]"


def unit_mark(marks: list[str], unit: Unit) -> str | None:
    """The mark in a unit's heading, or in its Status field."""
    if not marks:
        return None
    headings = unit.file.document.headings
    title = headings[0].span if unit.title == unit.id_span and headings else unit.title  # a whole file has no title
    first_line = nfc(title.of(unit.file.document.visible)).partition("\n")[0]
    statuses = [unit.text_of(field) for field in unit.own_fields() if field.is_called(word_lists()["status"])]
    return _first_mark(marks, first_line.replace(unit.id, "#")) or _status_mark(marks, statuses)


def row_mark(marks: list[str], row: Row, index: File, *, in_any_cell: bool = True) -> str | None:
    """The mark in a row of the index. Where the table has a Status column, a tick in another means something else."""
    if not marks:
        return None
    text, statuses = index.document.visible, row.cells_under(*word_lists()["status"])
    cells = [cell for cell in row.cells if cell is row.opening or cell.is_unnamed or (in_any_cell and not statuses)]
    written = "|".join(nfc(cell.span.of(text)) for cell in cells).replace(row.id or "#", "#")
    return _first_mark(marks, written) or _status_mark(marks, [cell.of(text) for cell in statuses])


def _status_mark(marks: list[str], statuses: list[str]) -> str | None:
    for status in statuses:
        line = status.strip("*_` ").partition("\n")[0]
        if mark := _first_mark(marks, line) or next((mark for mark in marks if Words([mark]).opens(line)), None):
            return mark
    return None


def _first_mark(marks: list[str], text: str) -> str | None:
    """The first of these marks that the text carries.

    A symbol counts anywhere, and so does a word in capitals. Any other word must stand apart from the words around it,
    as in "Cache (done)": "not done" and "Done button" carry no mark.
    """
    text = nfc(text)
    return next((mark for mark in marks if re.search(_pattern(nfc(mark)), text)), None)


def _pattern(mark: str) -> str:
    written = re.escape(mark)
    if not (mark[0].isalpha() or mark[-1].isalpha()):
        return f"(?i:{written})"
    apart = rf"(?<!{_LETTER})(?<!{_LETTER} )(?i:{written})(?![ -]?{_LETTER})"
    return rf"{apart}|(?<!(?i:not) )\b{written}\b" if mark.isupper() else apart
