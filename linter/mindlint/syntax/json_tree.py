"""JSON with offsets. The standard library judges the text; this only finds where its values are."""

import json
import re
from collections.abc import Iterator

from mindlint import limits
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_TOKEN = lazy(r'"(?:[^"\\]|\\.)*+"|[\[\]{}]|[^\s,:\[\]{}"]+')
_TOO_DEEP = f"it nests more than {limits.NESTING} levels deep"


def parse_json(text: str) -> Value:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise MalformedError(f"{error.msg} on line {error.lineno}", error.pos) from None
    except RecursionError:
        raise MalformedError(_TOO_DEEP, 0) from None
    tokens = _TOKEN.finditer(text)
    return _build(next(tokens), tokens, 0)


def _build(token: re.Match[str], tokens: Iterator[re.Match[str]], depth: int) -> Value:
    word = token.group()
    if word[0] == '"':
        return Value(Span(*token.span()), json.loads(word), quoted=True)
    if word not in "[{":
        return Value(Span(*token.span()), word)
    if depth > limits.NESTING:
        raise MalformedError(_TOO_DEEP, token.start())
    parts = []
    while (inner := next(tokens)).group() not in ("]", "}"):
        parts.append(_build(inner, tokens, depth + 1))
    span = Span(token.start(), inner.end())
    return (
        Value(span, items=parts) if word == "[" else Value(span, pairs=list(zip(parts[::2], parts[1::2], strict=True)))
    )
