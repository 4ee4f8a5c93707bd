"""One markdown text, parsed as far as someone asks. The parser itself is imported on first need."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from mindlint.errors import LimitError
from mindlint.syntax.tree import Block, Inline, cells
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Regions, Span, splice

if TYPE_CHECKING:
    from mindlint.syntax.blocks import Parsed

_FRONT_MATTER_CLOSER = lazy(r"\n---[ \t]*(?:\n|\Z)")
_FRONT_MATTER_OPENER = lazy(r"---[ \t]*\n")
_COMMENT = lazy(r"<!(?=--).*?(?:-->|\Z)", re.DOTALL)
PROSE = ("paragraph", "heading", "row")


def front_matter_span(text: str) -> tuple[Span, int] | None:
    """The YAML between the dashes, and the offset at which the body starts."""
    opener = _FRONT_MATTER_OPENER.match(text)
    closer = opener and _FRONT_MATTER_CLOSER.search(text, opener.end() - 1)
    return (Span(opener.end(), closer.start() + 1), closer.end()) if opener and closer else None


class Document:
    def __init__(self, text: str, *, front_matter: bool = True) -> None:
        self.text = text
        found = front_matter_span(text) if front_matter else None
        self.front_matter = found[0] if found else None
        self.body_start = found[1] if found else 0
        self._refusal: LimitError | None = None

    @cached_property
    def _parsed(self) -> "Parsed":
        from mindlint.syntax.blocks import parse

        if self._refusal is None:
            try:
                return parse(self.text, self.body_start)
            except LimitError as refusal:
                self._refusal = refusal.with_traceback(None)
        raise self._refusal

    @property
    def root(self) -> Block:
        return self._parsed.root

    @cached_property
    def blocks(self) -> list[Block]:
        """Every block at any depth, in order."""
        return self.root.walk()

    @cached_property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "heading"]

    @cached_property
    def prose(self) -> list[Block]:
        return [block for block in self.blocks if block.kind in PROSE]

    @cached_property
    def inlines(self) -> list[Inline]:
        """In order of their starts. A link comes before what its label holds."""
        if self._refusal is None:
            try:
                return self.inlines_of(self.prose)
            except LimitError as refusal:
                self._refusal = refusal.with_traceback(None)
        raise self._refusal

    def inlines_of(self, blocks: list[Block]) -> list[Inline]:
        from mindlint.syntax.inlines import scan

        found: list[Inline] = []
        env = self._parsed.env
        for block in blocks:
            if block.kind == "row":
                if "`" in block.text or "[" in block.text or "<" in block.text:
                    for cell in cells(block):
                        scan(cell.start, cell.of(self.text), env, found)
            elif block.kind in PROSE:
                scan(block.base, block.text, env, found)
        return found

    def inlines_in(self, span: Span) -> list[Inline]:
        first, stop = (bisect_left(self.inlines, offset, key=lambda inline: inline.start) for offset in span)
        return self.inlines[first:stop]

    def definitions(self) -> Iterator[tuple[Block, Span]]:
        """Each link definition, with its destination."""
        from mindlint.syntax.inlines import definition_target

        return ((block, definition_target(block)) for block in self.blocks if block.kind == "definition")

    def plain_text(self, markup: str) -> str:
        from mindlint.syntax.inlines import plain_text

        return plain_text(markup, self._parsed.env if "]" in markup else {})

    @cached_property
    def code_blocks(self) -> Regions:
        return Regions(block.span for block in self.blocks if block.kind in ("fence", "code"))

    @cached_property
    def code_spans(self) -> Regions:
        return Regions(inline.span for inline in self.inlines if inline.kind == "code")

    @cached_property
    def prose_blocks(self) -> Regions:
        return Regions(block.span for block in self.prose)

    def in_code(self, offset: int) -> bool:
        return offset in self.code_blocks or offset in self.code_spans

    @cached_property
    def comments(self) -> list[Span]:
        """The HTML comments that are not quoted in code. One left open runs to the end of its block."""
        if "<!--" not in self.text:
            return []
        spans: list[Span] = []
        for block in self.blocks:
            if "<!--" not in block.text:
                continue
            if block.kind == "html":
                spans += [Span(*match.span()).shifted(block.base) for match in _COMMENT.finditer(block.text)]
            spans += [inline.span for inline in self.inlines_of([block]) if self.text.startswith("<!--", inline.start)]
        return spans

    @cached_property
    def visible(self) -> str:
        """The text with its comments blanked to spaces."""
        return splice(self.text, (Edit(span, re.sub(r"[^\n]", " ", span.of(self.text))) for span in self.comments))

    def html(self) -> Iterator[Span]:
        """Raw HTML, as blocks and within lines."""
        yield from (block.span for block in self.blocks if block.kind == "html")
        yield from (inline.span for inline in self.inlines if inline.kind == "html")
