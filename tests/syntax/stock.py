"""Compares mindlint's parser with stock markdown-it-py.

Run it on the CommonMark examples with `python -m tests.syntax.stock spec.json`.
"""

import json
import sys
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll

from mindlint.syntax.document import Document
from mindlint.text.source import Source

STOCK = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100}).enable("table")
STOCK.normalizeLink = lambda url: url
STOCK.validateLink = lambda url: True
KINDS = {
    "paragraph_open": "paragraph",
    "heading_open": "heading",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "list_item_open": "item",
    "blockquote_open": "quote",
    "fence": "fence",
    "code_block": "code",
    "html_block": "html",
    "hr": "rule",
    "definition": "definition",
    "table_open": "table",
    "tr_open": "row",
}


def squeezed(text):
    """Blanked prefixes and escaped pipes change nothing that matters."""
    return "".join(text.replace("\\|", "|").replace(">", "").split())


def stock_inlines(tokens):
    for token in tokens or ():
        if token.type == "code_inline":
            yield "code", squeezed(token.content)
        elif token.type == "html_inline":
            yield "html", squeezed(token.content)
        elif token.type == "link_open":
            yield ("autolink", "") if token.markup == "autolink" else ("link", token.attrs["href"])
        elif token.type == "image":
            yield "image", token.attrs["src"]
        yield from stock_inlines(token.children)


def assert_agrees(text):
    tokens = STOCK.parse(text)
    document, source = Document(text, front_matter=False), Source.of(text)
    blocks = [(block.kind, source.line_of(block.start) - 1) for block in document.blocks[1:]]
    assert blocks == [(KINDS[token.type], token.map[0]) for token in tokens if token.type in KINDS], text

    titles = [
        (int(token.tag[1]), squeezed(tokens[n + 1].content))
        for n, token in enumerate(tokens)
        if token.type == "heading_open"
    ]
    assert [(heading.level, squeezed(heading.text)) for heading in document.headings] == titles, text
    bodies = [squeezed(token.content) for token in tokens if token.type == "fence"]
    assert [squeezed(block.text) for block in document.blocks if block.kind == "fence"] == bodies, text
    for block in document.blocks:
        assert all(ours in (" ", real) for ours, real in zip(block.text, block.text_span.of(text), strict=True)), text
    for block, target in document.definitions():
        assert unescapeAll(target.of(text)) == block.info, text

    expected = list(stock_inlines(tokens))
    assert [inline.kind for inline in document.inlines] == [kind for kind, _ in expected], text
    for inline, (kind, content) in zip(document.inlines, expected, strict=True):
        whole, inner = inline.span.of(text), inline.inner.of(text)
        assert whole[0] == {"code": "`", "link": "[", "image": "!"}.get(kind, "<"), text
        assert whole[-1] in {"code": "`", "link": "])", "image": "])"}.get(kind, ">"), text
        if kind in ("code", "html"):
            assert squeezed(inner) == content, text
        elif kind != "autolink" and whole.endswith(")"):
            assert unescapeAll(inner.replace("\\|", "|")) == content, text


if __name__ == "__main__":
    examples = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    for example in examples:
        assert_agrees(example["markdown"])
    print(f"{len(examples)} examples agree")
