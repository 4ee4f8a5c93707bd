"""Code spans, links and HTML with exact offsets, which markdown-it-py does not keep.

The scan jumps between the few characters that can open one. Markdown-it's own rules judge all but the plainest links.
"""

import re
from typing import Any

from markdown_it import rules_inline
from markdown_it.common.utils import unescapeAll
from markdown_it.helpers import parseLinkDestination, parseLinkLabel
from markdown_it.rules_inline import StateInline

from mindlint import limits
from mindlint.errors import LimitError
from mindlint.syntax.blocks import markdown
from mindlint.syntax.tree import Block, Inline, InlineKind
from mindlint.text.span import Span

_OPENER = re.compile(r"[`\[<\\]").search
_BACKTICKS = re.compile(r"`+")
_PLAIN_CODE = re.compile(r"`[^` \n][^`]*`(?!`)").match
_PLAIN_LINK = re.compile(r"\[[^\[\]`<\\]*\]\(([^\x00-\x20\x7f()<\\]*)\)").match
_SPACE = re.compile(r"[ \t\n]*")


class _CountedCache(dict[int, int]):
    """Markdown-it asks this at every step of a label, so it is where the work on brackets can be bounded."""

    steps_left = 0

    def __contains__(self, key: object) -> bool:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise LimitError("its brackets are too costly to parse")
        return super().__contains__(key)


class _Scanner:
    def __init__(self, base: int, text: str, env: dict[str, Any], found: list[Inline]) -> None:
        self.base, self.text, self.env, self.found = base, text, env, found
        self.may_link = "](" in text or "references" in env
        self._state: StateInline | None = None
        self._last_runs: dict[int, int] | None = None

    def scan(self, position: int, stop: int, depth: int = 0) -> None:
        text, base, escaped = self.text, self.base, -1
        while match := _OPENER(text, position, stop):
            start = match.start()
            opener = text[start]
            if opener == "`":
                if plain := _PLAIN_CODE(text, start, stop):
                    position = plain.end()
                    self.found.append(
                        Inline("code", base + start, base + position, base + start + 1, base + position - 1)
                    )
                else:
                    position = self._code(start, stop)
            elif opener == "\\":
                escaped = start + 1
                position = start + 2
            elif opener == "<":
                position = self._angle(start, stop)
            elif self.may_link and depth < limits.NESTING:
                is_image = start > position and text[start - 1] == "!" and escaped != start - 1
                position = self._link(start, stop, is_image, depth)
            else:
                position = start + 1

    def _add(self, kind: InlineKind, start: int, end: int, inner_start: int, inner_end: int) -> int:
        base = self.base
        self.found.append(Inline(kind, base + start, base + end, base + inner_start, base + inner_end))
        return end

    def _at(self, position: int, stop: int) -> StateInline:
        if self._state is None:
            self._state = StateInline(self.text, markdown(), self.env, [])
            self._state.cache = cache = _CountedCache()
            cache.steps_left = limits.PARSE_STEPS_FLOOR + limits.PARSE_STEPS_PER_LINE * len(self.text)
        self._state.pos, self._state.posMax = position, stop
        return self._state

    def _code(self, start: int, stop: int) -> int:
        text = self.text
        runs = _BACKTICKS.finditer(text, start, stop)
        inner_start = next(runs).end()
        length = inner_start - start
        if self._last_runs is not None and self._last_runs.get(length, -1) < inner_start:
            return inner_start
        for run in runs:
            inner_end, end = run.span()
            if end - inner_end == length:
                if text[inner_start] in " \n" and text[inner_end - 1] in " \n" and text[inner_start:inner_end].strip():
                    inner_start, inner_end = inner_start + 1, inner_end - 1
                return self._add("code", start, end, inner_start, inner_end)
        if self._last_runs is None:  # without it, many unmatched runs would each scan to the end
            self._last_runs = {len(run.group()): run.start() for run in _BACKTICKS.finditer(text)}
        return inner_start

    def _angle(self, start: int, stop: int) -> int:
        state = self._at(start, stop)
        if rules_inline.autolink(state, True):
            return self._add("autolink", start, state.pos, start + 1, state.pos - 1)
        if rules_inline.html_inline(state, True):
            return self._add("html", start, state.pos, start, state.pos)
        return start + 1

    def _link(self, bracket: int, stop: int, is_image: bool, depth: int) -> int:
        kind: InlineKind = "image" if is_image else "link"
        start = bracket - is_image
        if plain := _PLAIN_LINK(self.text, bracket, stop):
            return self._add(kind, start, plain.end(), *plain.span(1))
        state = self._at(start, stop)
        if not (rules_inline.image if is_image else rules_inline.link)(state, True):
            return self._link(bracket, stop, False, depth) if is_image else bracket + 1
        end = state.pos
        label_end = parseLinkLabel(state, bracket)
        inline = self.text[end - 1] == ")" and self.text[label_end + 1] == "("
        self._add(kind, start, end, *(_destination(self.text, label_end + 2, end) if inline else (end, end)))
        self.scan(bracket + 1, label_end, depth + 1)
        return end


def _destination(text: str, position: int, stop: int) -> Span:
    start = _SPACE.match(text, position).end()  # type: ignore[union-attr]
    result = parseLinkDestination(text, start, stop)
    if not result.ok:
        return Span(start, start)
    return Span(start + 1, result.pos - 1) if text[start] == "<" else Span(start, result.pos)


def scan(base: int, text: str, env: dict[str, Any], found: list[Inline]) -> None:
    """Appends the inlines of a text that starts at offset `base`."""
    if "`" in text or "[" in text or "<" in text:
        _Scanner(base, text, env, found).scan(0, len(text))


def definition_target(definition: Block) -> Span:
    label = re.match(r"\[(?:\\.|[^\]\\])*\]:", definition.text, re.DOTALL)
    assert label
    return _destination(definition.text, label.end(), len(definition.text)).shifted(definition.base)


def unescape(destination: str) -> str:
    return unescapeAll(destination)


def plain_text(markup: str, env: dict[str, Any]) -> str:
    """What a reader sees of some inline markdown."""
    tokens = markdown().inline.parse(markup, markdown(), env, [])
    return "".join(token.content for token in tokens if token.type in ("text", "text_special", "code_inline"))
