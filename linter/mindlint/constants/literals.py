"""Literal values in code and prose: assignments, mentions of a name, and equality by value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import COLONS, nfc

NUMBER = r"-?[0-9]+(?:(?:,[0-9]{3}(?![0-9]))+|(?:_[0-9]+)*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_STRING = r"""[rbuRBU]{0,2}(?P<quote>\"\"\"|'''|["'`])(?P<string>(?:\\.|(?!(?P=quote)).)*+)(?P=quote)"""
_REGEX = r"/(?![/*])(?P<regex>(?:\\.|[^/\n])++)/"
# A number that is only the start of a date, a sum, a hexadecimal or an ordinal.
_GOES_ON = r"[-./:]?[0-9]|[ \t]*[*+x\u00d7][ \t]*[0-9]|(?<=0)[xob]\w|(?:st|nd|rd|th)\b"
_DECLARERS = "export|const|let|var|readonly|final|static|local|public|private|pub|declare -r"
_ASSIGNMENT = lazy(
    rf"^[ \t]*(?:(?:{_DECLARERS})[ \t]+)*(?:\[\w+\][ \t]*)?\$?(?:script:|global:)?(?P<name>[A-Za-z_]\w*)"
    rf"(?:[ \t]*:[ \t]*[\w.\[\]&' |]{{1,60}}?| (?:u?int|float|string)\d*)?[ \t]*:?=(?!=)[ \t]*"
    rf"(?:(?:\w+\.(?:compile|MustCompile)|new RegExp|\[regex\]::new)\(\s*|\[regex\][ \t]*|\(\s*)?"
    rf"(?:(?P<number>{NUMBER})(?![\w.]|[ \t]*[-+*<]|[ \t]*/(?!/))|{_STRING}|{_REGEX}"
    r"|(?P<word>(?:[Tt]rue|[Ff]alse)\b|(?<=\w=)[A-Za-z][\w./-]*(?=[ \t]*(?:#|$))))",
    re.MULTILINE,
)
_CANONICAL = lazy(r"(?:#|//|/\*).*(?:mindlint: canonical|canonical-single-truth)")
_COMMENT_LINE = lazy(r"[ \t]*(?:#|//|/?\*)")


class Assignment(NamedTuple):
    name: str
    value: str
    name_span: Span
    value_span: Span


@query
def assignments(file: File) -> list[Assignment]:
    found = []
    for match in _ASSIGNMENT.finditer(file.text):
        if match.group()[0] in " \t" and file.text.startswith(",", match.end()) and "(" not in match.group():
            continue  # a parameter or an argument, on a line of its own
        group = next(name for name in ("number", "string", "regex", "word") if match[name] is not None)
        found.append(Assignment(match["name"], nfc(match[group]), Span(*match.span("name")), Span(*match.span(group))))
    return found


@query
def canonical_assignments(file: File) -> list[Assignment]:
    """Those with the mark in a comment on their line, or in the comment just above it."""
    if "canonical" not in file.text:
        return []
    source = file.source

    def is_marked(assignment: Assignment) -> bool:
        line = source.line_of(assignment.name_span.start)
        last = source.line_of(assignment.value_span.end)
        while last > line and source.line_span(last + 1).of(file.text).startswith((")", " ", "\t")):
            last += 1  # to the end of a call that runs over several lines
        text = file.text[assignment.name_span.start : source.line_span(last).end]
        while not _CANONICAL.search(text):
            line -= 1
            if line < 1 or not _COMMENT_LINE.match(text := source.line_span(line).of(file.text)):
                return False
        return True

    return [assignment for assignment in assignments(file) if is_marked(assignment)]


def as_number(text: str) -> float | None:
    return float(re.sub("[,_]", "", text)) if re.fullmatch(NUMBER, text.strip()) else None


def same_value(a: str, b: str) -> bool:
    first, second = as_number(a), as_number(b)
    return first == second if first is not None else nfc(a) == nfc(b)


def named_values(file: File, name: str, *, numeric: bool) -> Iterator[Span]:
    """The values that follow a name: `CAP = 20`, `` `cap`: 32 ``, `cap (32 KB)`, `| cap | 32 |`."""
    composed = file.source.composed
    if nfc(name) not in composed.text:
        return
    closers = r"[`*\"'\]]{0,4}"
    sign = rf"[ \t]*(?::[ \t]*[A-Za-z][\w\[\]]*[ \t]*=|:?=(?![=>])|[{COLONS}|]|(?:(?<=[ \t`*])\(|\uff08)=?)[ \t*]*"
    number = rf"[ \t`\"']*({NUMBER})(?!{_GOES_ON})"
    string = r"[rbu]?[`\"']{1,2}([^`\"'\n]+)[`\"']"
    pattern = rf"(?<![A-Za-z0-9_-]){re.escape(nfc(name))}{closers}{sign}{number if numeric else string}"
    yield from (composed.original(*match.span(1)) for match in re.finditer(pattern, composed.text))


def string_literals(file: File, value: str) -> Iterator[Span]:
    """Where this text stands as a whole string or pattern, outside comment lines."""
    composed = file.source.composed
    for match in re.finditer(rf"""(["'`/])({re.escape(value)})\1""", composed.text):
        span = composed.original(*match.span(2))
        if not _COMMENT_LINE.match(file.text, file.source.line_at(span.start).start):
            yield span
