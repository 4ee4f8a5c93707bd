"""Structured data with offsets, as the YAML, JSON and TOML readers give it."""

from collections.abc import Iterator

from mindlint import limits
from mindlint.text.lazy import lazy
from mindlint.text.source import line_number
from mindlint.text.span import Span

TOO_DEEP = f"it nests more than {limits.NESTING} levels deep"
_LITERAL = lazy(r"|~|null|true|false|[-+]?[0-9][0-9_]*(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")


class MalformedError(Exception):
    """A text that does not parse: why, and where."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause, offset)
        self.cause, self.offset = cause, offset

    @classmethod
    def on_its_line(cls, cause: str, text: str, offset: int) -> "MalformedError":
        """One whose cause names the line."""
        return cls(f"{cause} on line {line_number(text, offset)}", offset)


class Value:
    """A scalar's text, a list's items, or a mapping's pairs: exactly one is not None."""

    __slots__ = ("items", "pairs", "quoted", "span", "text")

    def __init__(
        self,
        span: Span,
        text: str | None = None,
        *,
        items: "list[Value] | None" = None,
        pairs: "list[tuple[Value, Value]] | None" = None,
        quoted: bool = False,
    ) -> None:
        self.span, self.text, self.items, self.pairs, self.quoted = span, text, items, pairs, quoted

    @property
    def string(self) -> str | None:
        """A scalar's text, unless it is a number, a boolean or null."""
        return self.text if self.quoted or not _LITERAL.fullmatch(self.text or "") else None

    @property
    def boolean(self) -> bool | None:
        """What `true` or `false` means. None for any other value, a quoted one included."""
        return None if self.quoted else {"true": True, "false": False}.get(self.text or "")

    def entry(self, key: str) -> "tuple[Value, Value] | None":
        """A mapping's pair for this key. Of two, the last counts."""
        return next((pair for pair in reversed(self.pairs or ()) if pair[0].text == key), None)

    def get(self, key: str) -> "Value | None":
        """A mapping's value for this key, or a list's item at this index."""
        if self.items is not None:
            return self.items[int(key)] if key.isdecimal() and int(key) < len(self.items) else None
        entry = self.entry(key)
        return entry[1] if entry else None

    def at(self, key_path: str) -> "Value | None":
        """Follows dotted keys. A key that itself holds dots wins."""
        if (whole := self.get(key_path)) or "." not in key_path:
            return whole
        first, _, rest = key_path.partition(".")
        inner = self.get(first)
        return inner.at(rest) if inner else None

    def children(self) -> "Iterator[Value]":
        """A list's items, or a mapping's values."""
        yield from self.items or ()
        yield from (value for _, value in self.pairs or ())
