"""TOML with offsets. The standard library judges the text; this only finds where its keys and values are."""

import re
import tomllib

from mindlint import limits
from mindlint.syntax.values import TOO_DEEP, MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.source import line_starts
from mindlint.text.span import Span

_BASIC = r'"(?:[^"\\]|\\.)*+"'
_LITERAL = r"'[^']*+'"
_MULTI_LINE = r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}' + "|" + r"'''(?:[^']|'(?!''))*+'{3,5}"
_BLANK = lazy(r"(?:\s++|#[^\n]*+)*+")
_KEY = lazy(rf"{_BASIC}|{_LITERAL}|[\w-]++")
_SCALAR = lazy(rf"{_MULTI_LINE}|{_BASIC}|{_LITERAL}|[^\s,\]}}#]++(?: \d[^\s,\]}}#]*+)?", re.DOTALL)
_QUOTES = lazy(r"""(?:(\"{3}|'{3})(?:\r?\n)?|["'])""")
_FAULT_PLACE = lazy(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def parse_toml(text: str) -> Value:
    """The top table. A table that is not inline has the span of the header or key that first names it.

    A number's text is its value in decimal, so `1_000` gives "1000".
    """
    load_toml(text)
    return _Reader(text).document()


def load_toml(text: str) -> dict[str, object]:
    """The plain data, with no offsets."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _placed(str(error), text) from None
    except RecursionError:
        raise MalformedError(TOO_DEEP, 0) from None
    except ValueError:
        raise MalformedError("a number has too many digits", 0) from None


def raw_span(string: Value, text: str) -> Span:
    """Where a string's content is written: inside its quotes, with any escapes as they stand in the file."""
    opening = _QUOTES.match(text, string.span.start) if string.quoted else None
    return Span(opening.end(), string.span.end - len(opening[1] or '"')) if opening else string.span


def _placed(message: str, text: str) -> MalformedError:
    """Before Python 3.14, tomllib gives the place only in its message."""
    place = _FAULT_PLACE.search(message)
    cause = message[: place.start()] if place else message
    offset = max(len(text.rstrip()) - 1, 0)
    if place and place[1]:
        offset = line_starts(text.split("\n"))[int(place[1]) - 1] + int(place[2]) - 1
    return MalformedError.on_its_line(cause, text, offset)


def _decoded(written: str) -> str:
    if written[0] in "\"'" and "\\" not in written and written[:3] not in ('"""', "'''"):
        return written[1:-1]
    value = tomllib.loads(f"v = {written}")["v"]
    try:
        return written if isinstance(value, bool) else str(value)
    except ValueError:  # a hexadecimal number with more digits than Python prints
        return written


class _Reader:
    """Walks text that is known to be valid."""

    def __init__(self, text: str) -> None:
        self._text, self._offset = text, 0
        self._members: dict[tuple[Value, str | None], Value] = {}  # `Value.get` would take quadratic time

    def document(self) -> Value:
        table = top = Value(Span(0, len(self._text)), pairs=[])
        while self._next_character():
            if self._text[self._offset] == "[":
                table = self._header(top)
            else:
                self._assignment(table, 0)
        return top

    def _header(self, top: Value) -> Value:
        start = self._offset
        is_array = self._skip("[[")
        self._skip("[")
        *parents, last = self._dotted_key(0)
        self._skip("]]" if is_array else "]")
        span = Span(start, self._offset)
        if not is_array:
            return self._table_at(top, [*parents, last], span)
        array = self._member(self._table_at(top, parents, span), last, Value(span, items=[]))
        assert array.items is not None
        array.items.append(Value(span, pairs=[]))
        return array.items[-1]

    def _assignment(self, table: Value, depth: int) -> None:
        *parents, last = self._dotted_key(depth)
        self._skip("=")
        owner = self._table_at(table, parents, Span((parents or [last])[0].span.start, last.span.end))
        self._member(owner, last, self._value(depth + len(parents) + 1))

    def _table_at(self, table: Value, keys: list[Value], span: Span) -> Value:
        for key in keys:
            member = self._member(table, key, Value(span, pairs=[]))
            table = member.items[-1] if member.items else member
        return table

    def _member(self, table: Value, key: Value, new: Value) -> Value:
        """What the table has under this key, which is `new` if it had nothing."""
        member = self._members.setdefault((table, key.text), new)
        if member is new:
            assert table.pairs is not None
            table.pairs.append((key, new))
        return member

    def _dotted_key(self, depth: int) -> list[Value]:
        keys = [self._word(_KEY)]
        while self._skip("."):
            keys.append(self._word(_KEY))
        if depth + len(keys) > limits.NESTING:
            raise MalformedError(TOO_DEEP, keys[0].span.start)
        return keys

    def _value(self, depth: int) -> Value:
        opening, start = self._next_character(), self._offset
        if opening not in "[{":
            return self._word(_SCALAR)
        if depth > limits.NESTING:
            raise MalformedError(TOO_DEEP, start)
        self._offset += 1
        value = Value(Span(start, start), items=[]) if opening == "[" else Value(Span(start, start), pairs=[])
        while not self._skip("]" if opening == "[" else "}"):
            if value.items is None:
                self._assignment(value, depth)
            else:
                value.items.append(self._value(depth + 1))
            self._skip(",")
        value.span = Span(start, self._offset)
        return value

    def _word(self, pattern: re.Pattern[str]) -> Value:
        quoted = self._next_character() in "\"'"
        match = pattern.match(self._text, self._offset)
        assert match
        self._offset = match.end()
        is_bare_key = pattern is _KEY and not quoted
        return Value(Span(*match.span()), match[0] if is_bare_key else _decoded(match[0]), quoted=quoted)

    def _skip(self, token: str) -> bool:
        self._next_character()
        if found := self._text.startswith(token, self._offset):
            self._offset += len(token)
        return found

    def _next_character(self) -> str:
        """Moves past blanks and comments. Gives "" at the end."""
        blank = _BLANK.match(self._text, self._offset)
        assert blank
        self._offset = blank.end()
        return self._text[self._offset : self._offset + 1]
