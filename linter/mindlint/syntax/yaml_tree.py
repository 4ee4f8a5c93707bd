"""YAML with offsets, for front matter and for the sources of constants."""

from collections.abc import Iterator
from typing import Any

import yaml

from mindlint import limits
from mindlint.errors import LimitError
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# YAML refuses control characters and breaks lines at a few more. Neither is this parser's finding to make.
_UNREADABLE = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def parse_yaml(text: str, base: int = 0) -> Value | None:
    """The first document. Aliases are shared and never expanded, so they cost nothing."""
    try:
        events = yaml.parse(_UNREADABLE.sub("\ufffd", text), Loader=_LOADER)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        value = _build(first, events, base, {}, 0) if first else None
        next(events, None)  # an error right after the last value surfaces here
        next(events, None)
    except yaml.MarkedYAMLError as error:
        unfinished = (error.context or "").startswith("while scanning") or "flow" in (error.context or "")
        mark = error.context_mark if unfinished else error.problem_mark
        offset = min(mark.index, max(len(text) - 1, 0)) if mark else 0
        raise MalformedError(error.problem or "it does not parse", base + offset) from None
    return value


def _build(event: Any, events: Iterator[Any], base: int, anchors: dict[str, Value], depth: int) -> Value:
    if depth > limits.NESTING:
        raise LimitError(f"its YAML nests more than {limits.NESTING} levels deep")
    start, end = base + event.start_mark.index, base + event.end_mark.index
    if isinstance(event, yaml.AliasEvent):
        if event.anchor not in anchors:
            raise MalformedError("a value that starts with `*` is read as an alias", start)
        return anchors[event.anchor]
    if isinstance(event, yaml.ScalarEvent):
        value = Value(Span(start, end), event.value, quoted=bool(event.style))
    else:
        parts = []
        for inner in events:
            end = base + inner.end_mark.index
            if isinstance(inner, yaml.CollectionEndEvent):
                break
            parts.append(_build(inner, events, base, anchors, depth + 1))
        end = end if event.flow_style or not parts else parts[-1].span.end
        span = Span(start, max(start, end))
        if isinstance(event, yaml.MappingStartEvent):
            value = Value(span, pairs=list(zip(parts[::2], parts[1::2], strict=True)))
        else:
            value = Value(span, items=parts)
    if event.anchor:
        anchors[event.anchor] = value
    return value
