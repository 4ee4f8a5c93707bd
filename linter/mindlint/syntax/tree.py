"""The markdown AST: plain values with offsets into the source. Importing it costs no parser."""

from typing import Literal, NamedTuple

from mindlint.text.span import Span

BlockKind = Literal[
    "root", "paragraph", "heading", "list", "item", "quote", "fence", "code", "html", "rule", "definition",
    "table", "row",
]  # fmt: skip
InlineKind = Literal["code", "link", "image", "autolink", "html"]


class Block:
    """`start` is the block's first character, and `end` the end of its last line that is not blank."""

    # `attrs`, `map` and `markup` take what markdown-it's rules set on their tokens.
    __slots__ = (
        "attrs",
        "base",
        "children",
        "closed",
        "end",
        "info",
        "kind",
        "level",
        "map",
        "markup",
        "start",
        "text",
    )

    def __init__(self, kind: BlockKind, start: int = 0, end: int = 0, base: int = 0, text: str = "") -> None:
        self.kind = kind
        self.start = start
        self.end = end
        # The block's own text. Container prefixes in it are blanked, so `text[i]` is at offset `base + i`.
        self.base = base
        self.text = text
        self.children: list[Block] = []
        self.level = 0  # of a heading; for a table's row, the table's count of columns
        self.info = ""  # of a fence; for a definition, its destination
        self.closed = True  # of a fence

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def text_span(self) -> Span:
        return Span(self.base, self.base + len(self.text))

    def walk(self) -> list["Block"]:
        """This block and all within it, in order."""
        found, pending = [], [self]
        while pending:
            found.append(block := pending.pop())
            if block.children:
                pending += block.children[::-1]
        return found


class Inline(NamedTuple):
    kind: InlineKind
    start: int
    end: int
    # A code span's content, or a link's destination as written. Empty for a link that names a definition.
    inner_start: int
    inner_end: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def inner(self) -> Span:
        return Span(self.inner_start, self.inner_end)


def cells(row: Block) -> list[Span]:
    """The cells of a table's row, less any beyond the header's count."""
    spans: list[Span] = []
    start = position = row.base
    for piece in row.text.split("|"):
        position += len(piece)
        if not piece.endswith("\\") or position == row.text_span.end:
            spans.append(Span(start, position))
            start = position + 1
        position += 1
    return spans[row.text.startswith("|") :][: row.level]
