"""The code-shaped names that a markdown file has in its code spans, fences and prose."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.references.claims.name_sets import is_code_shaped
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

# Not a part of a path, a flag, a pattern such as `on_*` or `get{X}`, a colour, or a file's name.
_NAME = lazy(
    r"(?<![\w\\*}-])(?<![^<]/)(?<!^/)(?<!\w>)(?!(?<=#)[0-9A-Fa-f]{3,8}\b)[A-Za-z_][A-Za-z0-9_]*+(?<![^_]_)"
    r"(?![\w\\*{/]|-\w|\.\.\.|\.(?:[a-z]{1,3}|json|ya?ml|toml|java|html|test|spec|swift|proto)\b(?!\())"
)
_ONE_NAME = lazy(r"[<@$.#]?(?:\w++(?:\.|::|#|->))*+\w++[!?]?(?:\([^()]*+\)| ?/?>)?")


class SymbolMention(NamedTuple):
    start: int
    end: int
    in_span: int
    fills_its_span: int  # as in `Cart.addItem(x)`, and not in `total = addItem(x)` or for `x`

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@fact(SymbolMention)
def symbol_mentions(file: File) -> Iterator[SymbolMention]:
    """Those in code spans, in their order."""
    for inline in file.document.inlines:
        if inline.kind == "code" and is_code_shaped(code := inline.inner.of(file.text)):
            named_part = len(code.partition("(")[0]) if _ONE_NAME.fullmatch(code) else 0
            for span in _names(code):
                yield SymbolMention(*span.shifted(inline.inner_start), True, span.end <= named_part)


@fact(SymbolMention)
def fenced_symbols(file: File) -> Iterator[SymbolMention]:
    for block in file.document.blocks:
        if block.kind == "fence":
            yield from (SymbolMention(*span.shifted(block.base), False, False) for span in _names(block.text))


@fact(SymbolMention)
def prose_symbols(file: File) -> Iterator[SymbolMention]:
    document = file.document
    for span in _names(file.text):
        if span.start in document.prose_blocks and span.start not in document.code_spans:
            yield SymbolMention(*span, False, False)


def _names(code: str) -> Iterator[Span]:
    return (Span(*name.span()) for name in _NAME.finditer(code) if is_code_shaped(name[0]))
