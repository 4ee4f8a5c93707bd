"""markdown-it-py's block rules, dispatched on a line's first character and building `Block`s with offsets.

The stock parser tries every rule on every line and keeps no offsets. tests/syntax holds this one to its results.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock

from mindlint import limits
from mindlint.errors import LimitError
from mindlint.syntax.tree import Block, BlockKind
from mindlint.text.source import line_starts

_Rule = Callable[[Any, int, int, bool], bool]
_TABLE_DELIMITER = re.compile(r"[-:|][-:| \t]+$", re.MULTILINE).match
_SETEXT_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*$", re.MULTILINE).match
_RULE_LINE = re.compile(r"[-*_ \t]{3,}$", re.MULTILINE).match
_ATX_OPENER = re.compile(r"(#{1,6})(?:[ \t]+|$)", re.MULTILINE).match
# Bullets of one line each that open no block, up to a blank line and text that cannot go on with the list.
_PLAIN_LIST = re.compile(r"(?:- (?=[^\W\d_]|\*\*\w|`\w).*\n)++(?=\n*\Z|\n+[^\s-])").match
_ASCII_SPACE = " \t\n\r\f\v"
_CONTAINERS: dict[str, BlockKind] = {
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "list_item_open": "item",
    "blockquote_open": "quote",
}


class Parsed(NamedTuple):
    root: Block
    env: dict[str, Any]  # the link definitions, as markdown-it's inline rules want them


class _Discarded:
    """Takes the attributes that a stock rule sets on a token for which there is no use."""


class _State(StateBlock):
    def __init__(self, src: str, md: MarkdownIt) -> None:
        lines = src.split("\n")
        if not lines[-1].strip(" \t"):
            lines.pop()
        if len(lines) > limits.MARKDOWN_LINES:
            raise LimitError(f"it has more than {limits.MARKDOWN_LINES:,} lines")
        self.src, self.md, self.env, self.tokens = src, md, {}, []
        self.bMarks = line_starts(lines)
        self.eMarks = [start - 1 for start in self.bMarks[1:]] + [len(src)]
        self.bMarks[-1] = len(src)
        self.tShift = [len(line) - len(line.lstrip(" \t")) for line in lines] + [0]
        self.sCount = self.tShift.copy()
        if "\t" in src:
            self.sCount[:-1] = [len(line[:n].expandtabs(4)) for line, n in zip(lines, self.tShift, strict=False)]
        self.bsCount = [0] * len(self.bMarks)
        self.blkIndent = self.line = self.level = 0
        self.lineMax = len(lines)
        self.tight, self.listIndent, self.parentType = False, -1, "root"
        self.open_blocks = [Block("root", 0, len(src))]
        self.last_leaf: Any = _Discarded()
        self.body_end = 0
        self.steps_left = limits.PARSE_STEPS_FLOOR + limits.PARSE_STEPS_PER_LINE * len(lines)

    def is_code_block(self, line: int) -> bool:
        return self.sCount[line] - self.blkIndent >= 4

    def getLines(self, begin: int, end: int, indent: int, keepLastLF: bool) -> str:  # noqa: N802, N803
        """Stock rules call this to copy a body out. Only where it ends is of use."""
        self.body_end = end
        return ""

    def push(self, ttype: str, tag: str, nesting: int) -> Any:
        if nesting == 0:
            return self.last_leaf
        if nesting > 0:
            block = Block(_CONTAINERS[ttype])
            self.open_blocks[-1].children.append(block)
            self.open_blocks.append(block)
            self.level += 1
            return block
        block = self.open_blocks.pop()
        self.level -= 1
        first_line = block.map[0]  # type: ignore[attr-defined]
        block.start = self.bMarks[first_line] + self.tShift[first_line]
        block.end = block.children[-1].end if block.children else self.eMarks[first_line]
        return block

    def add(self, kind: BlockKind, first: int, stop: int) -> Block:
        """A leaf over these lines, whose text is all of them."""
        base, end = self.bMarks[first] + self.tShift[first], self.eMarks[stop - 1]
        is_whole = stop <= first + 1 or not self.level
        block = Block(kind, base, end, base, self.src[base:end] if is_whole else self.lines(first, stop)[1])
        self.open_blocks[-1].children.append(block)
        return block

    def lines(self, first: int, stop: int) -> tuple[int, str]:
        starts, ends, src = self.bMarks, self.eMarks, self.src
        base = starts[first] + self.tShift[first]
        rest = [" " * (starts[n] - ends[n - 1] - 1) + src[starts[n] : ends[n]] for n in range(first + 1, stop)]
        return base, "\n".join([src[base : ends[first]], *rest])


def _interrupter(rules: dict[str, tuple[_Rule, ...]], *, tables: bool) -> _Rule:
    """Whether a line ends the block above it. Every repeated scan comes through here, so this counts the work."""

    def interrupts(state: _State, line: int, end: int, silent: bool) -> bool:
        state.steps_left -= 1
        if state.steps_left < 0:
            raise LimitError("its markdown is too costly to parse")
        if tables and _starts_table(state, line, end):
            return True
        position = state.bMarks[line] + state.tShift[line]
        for rule in rules.get(state.src[position : position + 1], ()):  # noqa: SIM110 - any() is slower here
            if rule(state, line, end, True):
                return True
        return False

    return interrupts


def _starts_table(state: _State, line: int, end: int) -> bool:
    return (
        line + 1 < end
        and _TABLE_DELIMITER(state.src, state.bMarks[line + 1] + state.tShift[line + 1]) is not None
        and rules_block.table(state, line, end, True)
    )


def _by_first_character(*entries: tuple[str, _Rule]) -> dict[str, tuple[_Rule, ...]]:
    table: dict[str, tuple[_Rule, ...]] = {}
    for characters, rule in entries:
        for character in characters:
            table[character] = (*table.get(character, ()), rule)
    return table


def _thematic_break(state: _State, line: int, end: int, silent: bool) -> bool:
    """Nearly every line that starts so is a list item, which one pattern tells faster than the stock rule."""
    return _RULE_LINE(state.src, state.bMarks[line] + state.tShift[line]) is not None and rules_block.hr(
        state, line, end, silent
    )


_BULLETS = "*+-0123456789"
_ENDS_LIST = (("`~", rules_block.fence), (">", rules_block.blockquote), ("*-_", _thematic_break))
_ENDS_TEXT = _by_first_character(
    *_ENDS_LIST, (_BULLETS, rules_block.list_block), ("<", rules_block.html_block), ("#", rules_block.heading)
)
_ends_paragraph = _interrupter(_ENDS_TEXT, tables=True)
_ends_quote = _interrupter(_ENDS_TEXT, tables=False)


def _paragraph(state: _State, first: int, end: int) -> None:
    """Also a setext heading, which is a paragraph until its underline."""
    starts, ends, shifts, indents = state.bMarks, state.eMarks, state.tShift, state.sCount
    outer, state.parentType = state.parentType, "paragraph"
    line, underline = first + 1, None
    while line < state.lineMax and (position := starts[line] + shifts[line]) < ends[line]:
        if 0 <= indents[line] <= state.blkIndent + 3:
            if line < end and indents[line] >= state.blkIndent:
                underline = _SETEXT_UNDERLINE(state.src, position)
            if underline or _ends_paragraph(state, line, state.lineMax, True):
                break
        line += 1
    block = state.add("paragraph", first, line)
    if underline:
        block.kind, block.level, block.end = "heading", 1 if underline.group()[0] == "=" else 2, ends[line]
        block.text = block.text.rstrip(_ASCII_SPACE)
        line += 1
    state.line, state.parentType = line, outer


def _heading(state: _State, line: int, end: int, silent: bool) -> bool:
    opener = _ATX_OPENER(state.src, state.bMarks[line] + state.tShift[line])
    if not opener:
        return False
    block = state.add("heading", line, line + 1)
    text = state.src[opener.end() : block.end].rstrip(" \t")
    if (unclosed := text.rstrip("#"))[-1:] in ("", " ", "\t"):
        text = unclosed
    block.level, block.base, block.text = len(opener[1]), opener.end(), text.rstrip(_ASCII_SPACE)
    state.line = line + 1
    return True


def _table(state: _State, first: int, end: int) -> None:
    outer, state.parentType = state.parentType, "table"
    line = first + 2
    while (
        line < end
        and 0 <= state.sCount[line] - state.blkIndent < 4
        and state.lines(line, line + 1)[1].strip()
        and not _ends_quote(state, line, end, True)
    ):
        line += 1
    columns = state.lines(first + 1, first + 2)[1].strip().strip("|").count("|") + 1
    table = Block("table", state.bMarks[first] + state.tShift[first], state.eMarks[line - 1])
    state.open_blocks[-1].children.append(table)
    state.open_blocks.append(table)
    for row in (first, *range(first + 2, line)):
        state.add("row", row, row + 1).level = columns
    state.open_blocks.pop()
    state.line, state.parentType = line, outer


def _leaf(kind: BlockKind, rule: _Rule) -> _Rule:
    """A stock rule that makes one block with nothing inside."""

    def run(state: _State, first: int, end: int, silent: bool) -> bool:
        if not rule(state, first, end, False):
            return False
        stop = state.line
        while stop > first + 1 and state.isEmpty(stop - 1):
            stop -= 1
        block = state.add(kind, first, stop)
        if kind == "fence":
            block.info, block.closed = state.last_leaf.info.strip(), state.line > state.body_end
            body_start = min(state.eMarks[first] + 1, block.end)
            body_end = max(body_start, state.eMarks[state.body_end - 1]) if block.closed else block.end
            block.base, block.text = body_start, block.text[body_start - block.start : body_end - block.start]
        elif kind == "definition":
            block.info = state.last_leaf.meta["url"]
        return True

    return run


def _quote(state: _State, first: int, end: int, silent: bool) -> bool:
    start = state.bMarks[first] + state.tShift[first]
    rules_block.blockquote(state, first, end, False)
    state.open_blocks[-1].children[-1].start = start
    return True


def _list(state: _State, first: int, end: int, silent: bool) -> bool:
    """Most lists are plain, and those are read here in a fifth of the stock rule's time."""
    plain = None if state.level else _PLAIN_LIST(state.src, state.bMarks[first])
    if not plain:
        return rules_block.list_block(state, first, end, False)
    whole = Block("list", plain.start(), plain.end() - 1)
    state.line = first + plain.group().count("\n")
    for start, stop in zip(state.bMarks[first : state.line], state.eMarks[first : state.line], strict=True):
        whole.children.append(item := Block("item", start, stop))
        item.children.append(Block("paragraph", start + 2, stop, start + 2, state.src[start + 2 : stop]))
    state.open_blocks[0].children.append(whole)
    return True


_indented_code = _leaf("code", rules_block.code)
_OPENERS = _by_first_character(
    ("`~", _leaf("fence", rules_block.fence)),
    (">", _quote),
    ("*-_", _leaf("rule", _thematic_break)),
    (_BULLETS, _list),
    ("[", _leaf("definition", rules_block.reference)),
    ("<", _leaf("html", rules_block.html_block)),
    ("#", _heading),
)


class _Dispatcher(ParserBlock):
    def __init__(self) -> None:
        super().__init__()
        self.ruler.enableOnly([])
        self.ruler.push("ends_paragraph", _ends_paragraph, {"alt": ["paragraph", "reference"]})
        self.ruler.push("ends_quote", _ends_quote, {"alt": ["blockquote"]})
        self.ruler.push("ends_list", _interrupter(_by_first_character(*_ENDS_LIST), tables=False), {"alt": ["list"]})

    def tokenize(self, state: Any, startLine: int, endLine: int) -> None:  # noqa: N803
        if state.level >= limits.NESTING:
            raise LimitError(f"its lists and quotes nest more than {limits.NESTING} levels deep")
        starts, ends, shifts, indents = state.bMarks, state.eMarks, state.tShift, state.sCount
        line = startLine
        while line < endLine:
            while line < state.lineMax and starts[line] + shifts[line] >= ends[line]:
                line += 1
            state.line = line
            if line >= endLine or indents[line] < state.blkIndent:
                break
            if _starts_table(state, line, endLine):
                _table(state, line, endLine)
            elif indents[line] - state.blkIndent >= 4:
                _indented_code(state, line, endLine, False)
            else:
                for rule in _OPENERS.get(state.src[starts[line] + shifts[line]], ()):
                    if rule(state, line, endLine, False):
                        break
                else:
                    _paragraph(state, line, endLine)
            line = state.line


class _AsWritten(MarkdownIt):
    """Links are read here, not rendered, so none is rewritten or refused."""

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


@cache
def markdown() -> MarkdownIt:
    md = _AsWritten("commonmark", {"inline_definitions": True})
    md.block = _Dispatcher()
    return md


def parse(text: str, skip_to: int = 0) -> Parsed:
    """`skip_to` is the offset of the first line that is markdown, past any front matter."""
    md = markdown()
    state = _State(text, md)
    md.block.tokenize(state, text.count("\n", 0, skip_to) if skip_to < len(text) else state.lineMax, state.lineMax)
    return Parsed(state.open_blocks[0], dict(state.env))
