"""Structured data with offsets, as the YAML and JSON readers give it."""

from collections.abc import Iterator

from mindlint.text.span import Span


class MalformedError(Exception):
    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause, offset)
        self.cause, self.offset = cause, offset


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

    def entry(self, key: str) -> "tuple[Value, Value] | None":
        return next((pair for pair in reversed(self.pairs or ()) if pair[0].text == key), None)

    def get(self, key: str) -> "Value | None":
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
        yield from self.items or ()
        yield from (value for _, value in self.pairs or ())
