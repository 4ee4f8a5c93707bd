"""Tells a PowerShell script's strings and comments from its code."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from mindlint.text.lazy import lazy
from mindlint.text.span import Span

# PowerShell takes typographic quotes for plain ones.
SINGLE_QUOTES = "'\u2018\u2019\u201a\u201b"
DOUBLE_QUOTES = '"\u201c\u201d\u201e'

Kind = Literal["code", "comment", "verbatim", "expandable", "here"]

_IN_CODE = lazy(
    r"(?s)`.|(?P<comment><#.*?(?:#>|\Z)|(?<![^\s;(){}|,=])#[^\n]*)"
    r"""|(?P<here>@(?P<quote>['"])[ \t]*\n.*?(?:(?<=\n)(?P=quote)@|\Z))"""
    rf"|(?P<verbatim>[{SINGLE_QUOTES}](?:[^{SINGLE_QUOTES}]|[{SINGLE_QUOTES}]{{2}})*+.?)"
    rf"|(?P<opener>[{DOUBLE_QUOTES}])|(?P<bracket>[()])"
)
_IN_STRING = lazy(rf"(?s)`.|[{DOUBLE_QUOTES}]{{2}}|(?P<closer>[{DOUBLE_QUOTES}])|(?P<code>\$\()")


class Stretch(NamedTuple):
    span: Span
    kind: Kind


def stretches(text: str) -> Iterator[Stretch]:
    """Parts that cover the text, in order. A string has its quotes, and is broken by each `$(...)` in it."""
    start, at, in_string = 0, 0, False
    open_brackets: list[int] = []  # for each `$(` that is open, how many more brackets are open within it
    while match := (_IN_STRING if in_string else _IN_CODE).search(text, at):
        at, found = match.end(), match.lastgroup
        if found in ("comment", "here", "verbatim"):
            yield Stretch(Span(start, match.start()), "code")
            yield Stretch(Span(*match.span()), cast("Kind", found))
            start = at
        elif found in ("closer", "code"):
            yield Stretch(Span(start, at), "expandable")
            start, in_string = at, False
            if found == "code":
                open_brackets.append(0)
        elif found == "opener" or (match[0] == ")" and open_brackets[-1:] == [0]):
            yield Stretch(Span(start, match.start()), "code")
            start, in_string = match.start(), True
            if found != "opener":
                open_brackets.pop()
        elif found == "bracket" and open_brackets:
            open_brackets[-1] += 1 if match[0] == "(" else -1
    yield Stretch(Span(start, len(text)), "expandable" if in_string else "code")
