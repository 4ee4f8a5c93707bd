"""The items of a stretch of markdown, as the D and E sections and a pack's labelled fields count them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.syntax.document import Document
from mindlint.syntax.tree import Block, cells
from mindlint.text.span import Span


class Item(NamedTuple):
    span: Span  # with what is nested in it
    own: list[Span]  # its own text, without that
    is_row: bool
    block: Block

    def own_text(self, document: Document) -> str:
        return " ".join(span.of(document.visible) for span in self.own)

    def head(self, document: Document) -> Span:
        """Its first line, to point at."""
        line_end = document.text.find("\n", *self.span)
        return Span(self.span.start, line_end) if line_end >= 0 else self.span


def blocks_in(parent: Block, span: Span) -> Iterator[Block]:
    """The children that overlap the span."""
    children = parent.children
    for index in range(bisect_right(children, span.start, key=lambda block: block.end), len(children)):
        if children[index].start >= span.end:
            return
        yield children[index]


def items_in(document: Document, span: Span, parent: Block | None = None) -> list[Item]:
    """Top-level list items and table rows. Where there are neither, paragraphs."""

    def clipped(inner: Span) -> Span:
        start, end = max(inner.start, span.start), min(inner.end, span.end)
        text = document.visible[start:end]
        return Span(start + len(text) - len(text.lstrip(" \t\n:")), start + len(text.rstrip()))

    listed, paragraphs = [], []
    tops = blocks_in(parent or document.root, span)
    for block in (part for top in tops for part in (_listings(top) if top.kind == "quote" else [top])):
        if block.kind == "paragraph":
            paragraphs.append(Item(clipped(block.span), [clipped(block.span)], False, block))
        if block.kind not in ("list", "table"):
            continue
        for child in blocks_in(block, span):
            if child.start < span.start or (child.kind == "row" and child is block.children[0]):
                continue
            own = cells(child) if child.kind == "row" else [p.span for p in child.children if p.kind in _OWN_TEXT]
            inside = [clipped(part) for part in own if part.start < span.end]
            listed.append(Item(clipped(child.span), inside, child.kind == "row", child))
    return [item for item in listed or paragraphs if _has_words(item, document)]


_OWN_TEXT = ("paragraph", "heading", "html")


def _listings(quote: Block) -> list[Block]:
    """The lists and tables of a quote, which count as items. A quoted paragraph is only a quotation."""
    return [block for block in quote.children if block.kind in ("list", "table")]


def _has_words(item: Item, document: Document) -> bool:
    return re.search(r"[^\s|*+-]", item.span.of(document.visible)) is not None
