"""`mindlint: disable...` comments."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.db.query import query
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_RULES = r"((?:[ \t,]+(?!--)[^\s,<>]+?(?=-->|[\s,]|$))*)"
_DIRECTIVE = lazy(rf"mindlint:[ \t]*(disable-next-line|disable-line|disable-file|disable|enable)(?![\w]|-\w){_RULES}")
_LINE_COMMENT_OPENER = lazy(r"(?:^|\s)(?:#|//)[ \t]*$")
_LOOK_BACK = 40


class Suppression(NamedTuple):
    span: Span
    selector: str  # a rule or a family; empty for all
    first_line: int
    last_line: int
    enabled: tuple[tuple[str, int], ...] = ()  # narrower selectors, each with the line that turned it on again

    def covers(self, rule: str, line: int = 0) -> bool:
        is_on_again = any(_selects(selector, rule) and line > since for selector, since in self.enabled)
        return _selects(self.selector, rule) and not is_on_again


def _selects(selector: str, name: str) -> bool:
    return selector in ("", name, name.partition("/")[0])


@fact(Span)
def directives(file: File) -> Iterator[Span]:
    """The comments that turn rules off or on. One in a code fence or a code span is an example."""
    text = file.text
    if "mindlint:" not in text:
        return  # before the pattern is compiled
    for match in _DIRECTIVE.finditer(text):
        start = match.start()
        before = text[max(start - _LOOK_BACK, 0) : start]
        if file.markdown and start >= file.document.body_start:
            if before.rstrip().endswith("<!--") and file.document.visible[start] == " ":
                yield Span(*match.span())
        elif _LINE_COMMENT_OPENER.search(before):
            yield Span(*match.span())


@query
def suppressions(file: File) -> list[Suppression]:
    found: list[Suppression] = []
    open_ranges: dict[str, list[int]] = {}
    for span in directives(file):
        match = _DIRECTIVE.match(file.text, span.start)
        assert match
        verb, line, end = match[1], file.source.line_of(span.start), file.source.line_count + 1
        for selector in [name.rstrip("/") for name in match[2].replace(",", " ").split()] or [""]:
            if verb == "enable":
                for opened in [name for name in open_ranges if _selects(selector, name)]:
                    for index in open_ranges.pop(opened):
                        found[index] = found[index]._replace(last_line=line)
                for index in (index for name in open_ranges if _selects(name, selector) for index in open_ranges[name]):
                    found[index] = found[index]._replace(enabled=(*found[index].enabled, (selector, line)))
                continue
            if verb == "disable":
                open_ranges.setdefault(selector, []).append(len(found))
            lines = {"disable": (line, end), "disable-file": (1, end), "disable-line": (line, line)}
            found.append(Suppression(span, selector, *lines.get(verb, (line + 1, line + 1))))
    return found
