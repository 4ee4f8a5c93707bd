"""Reads down the column of a markdown table."""

from mindlint.secrets.patterns import compiled

_LONGEST_HEADER = 300
_LAST_COLUMN = 16  # With the bound above, this keeps a table with a name in every heading linear.


def cells_below(text: str, border: int) -> list[int]:
    """Where each value starts in the column that ends at the `|` at `border`. Empty if that is not in a header row."""
    line_end = text.find("\n", border, border + _LONGEST_HEADER)
    if line_end < 0 or not text[line_end + 1 : line_end + 24].lstrip("> |:").startswith("--"):
        return []
    before = text[max(0, border - _LONGEST_HEADER) : border].rpartition("\n")[2]
    column = before.count("|")
    if column > _LAST_COLUMN:
        return []
    starts = []
    # The delimiter row is skipped, and another one ends the table.
    at = text.find("\n", line_end + 1)
    while at >= 0 and (row := compiled(r"\n(?![ >|:]*--)[^|\n]*\|.*").match(text, at)):
        cells = row[0].split("|", column + 1)
        if column < len(cells):
            cell_end = at + len("|".join(cells[: column + 1]))
            starts.append(cell_end - len(cells[column].lstrip("\n *`")))
        at = row.end()
    return starts
