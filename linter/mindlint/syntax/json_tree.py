"""JSON with offsets. The standard library judges the text; this finds where its values are."""

import json
import re
from collections.abc import Iterator

from mindlint import limits
from mindlint.syntax.values import TOO_DEEP, MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span, splice

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_TOKEN = lazy(rf'{_STRING}|[\[\]{{}}]|[^\s,:\[\]{{}}"]+')
_COMMENT = lazy(rf"{_STRING}|(?P<extra>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))")
_TRAILING_COMMA = lazy(rf"{_STRING}|[\[{{,:]\s*+,|(?P<extra>,)(?=\s*+[\]}}])")


def parse_json(text: str, *, comments: bool = False, trailing_commas: bool = False) -> Value:
    """The value of a JSON text, which may have comments or trailing commas only where they are allowed."""
    bare = _plain_json(text, comments, trailing_commas) if _syntax_faults(text) else text
    tokens = _TOKEN.finditer(bare)
    return _build(next(tokens), tokens, 0)


def _plain_json(text: str, comments: bool, trailing_commas: bool) -> str:
    """The text with spaces for the comments and trailing commas that are allowed. Any other fault is raised."""
    bare, found_comments = _blanked(text, _COMMENT)
    bare, found_commas = _blanked(bare, _TRAILING_COMMA)
    faults = _syntax_faults(bare)
    if found_comments and not comments:
        faults.append((found_comments[0].start, "it has a comment"))
    if found_commas and not trailing_commas:
        faults.append((found_commas[0].start, "it has a trailing comma"))
    if faults:
        offset, cause = min(faults)
        raise MalformedError.on_its_line(cause, text, offset)
    return bare


def _blanked(text: str, pattern: re.Pattern[str]) -> tuple[str, list[Span]]:
    """The text with spaces for what the pattern finds outside strings, and where that was."""
    spans = [Span(*match.span("extra")) for match in pattern.finditer(text) if match["extra"]]
    return splice(text, (Edit(span, " " * (span.end - span.start)) for span in spans)), spans


def _syntax_faults(text: str) -> list[tuple[int, str]]:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        return [(error.pos, error.msg.removesuffix(" at").removesuffix(" starting"))]
    except RecursionError:
        raise MalformedError(TOO_DEEP, 0) from None
    # Python reads these, and no other reader does.
    return [(t.start(), f"it has {t[0]}") for t in _TOKEN.finditer(text) if t[0] in ("NaN", "Infinity", "-Infinity")]


def _build(token: re.Match[str], tokens: Iterator[re.Match[str]], depth: int) -> Value:
    word = token.group()
    if word[0] == '"':
        return Value(Span(*token.span()), json.loads(word), quoted=True)
    if word not in "[{":
        return Value(Span(*token.span()), word)
    if depth > limits.NESTING:
        raise MalformedError(TOO_DEEP, token.start())
    parts = []
    while (inner := next(tokens)).group() not in ("]", "}"):
        parts.append(_build(inner, tokens, depth + 1))
    span = Span(token.start(), inner.end())
    return (
        Value(span, items=parts) if word == "[" else Value(span, pairs=list(zip(parts[::2], parts[1::2], strict=True)))
    )
