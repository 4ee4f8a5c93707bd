"""Finds a known secret where it stands again, without the name or the command that gave it away."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from mindlint.secrets.patterns import compiled
from mindlint.secrets.shape import Found, Shape

_OPENING = 6  # A shorter value turns up by chance, and a longer one is looked up by this many characters.
_LONGEST_WORD = 16


class KnownSecrets:
    """Values that are known to be secrets, with the forms that can be made from them."""

    def __init__(self, values: Iterable[tuple[str, Shape]]) -> None:
        self.values = list(dict.fromkeys(values))

    def __bool__(self) -> bool:
        return bool(self.values)

    def traces_in(self, text: str) -> Iterator[Found]:
        """Every form of every value, in any letter case. This is what must not be printed."""
        if not self._shapes:
            return
        lowered, done = _folded(text), 0
        for match in self._openings.finditer(lowered):
            start = match.start()
            if start < done:
                continue
            for length in self._lengths.get(lowered[start : start + _OPENING], ()):
                if shape := self._shapes.get(lowered[start : start + length]):
                    done = min(start + length, len(text))
                    yield Found(start, done, shape)
                    break

    def copies_in(self, text: str) -> Iterator[Found]:
        """The traces that give a secret away. One that a person chose may be a word or a name in any other form."""
        for trace in self.traces_in(text):
            if trace.shape.certain or text[trace.start : trace.end] in self._spellings:
                yield trace

    @cached_property
    def _spellings(self) -> set[str]:
        return {spelling for value, _ in self.values for spelling in _escapings(value)}

    @cached_property
    def _shapes(self) -> dict[bytes, Shape]:
        """By folded form. Where a value has two shapes, the one that says more wins."""
        ranked = sorted(self.values, key=lambda known: (known[1].certain, not known[1].session_only))
        return {_folded(form): shape for value, shape in ranked for form in _forms(value)}

    @cached_property
    def _lengths(self) -> dict[bytes, list[int]]:
        """Of the forms with each opening, the longest first."""
        lengths: dict[bytes, set[int]] = {}
        for form in self._shapes:
            lengths.setdefault(form[:_OPENING], set()).add(len(form))
        return {opening: sorted(found, reverse=True) for opening, found in lengths.items()}

    @cached_property
    def _openings(self) -> re.Pattern[bytes]:
        """Where a form may start. Unlike a choice of them all, it takes the same time however many there are."""
        first, *rest = (b"[%s]" % re.escape(bytes(set(column))) for column in zip(*self._lengths, strict=True))
        return re.compile(b"%s(?=%s)" % (first, b"".join(rest)))


def _folded(text: str) -> bytes:
    """A byte in lower case for each character."""
    return text.encode("ascii", "replace").lower()


def _is_word(value: str) -> bool:
    """Such a password is often the project's name, so its other uses are no copies."""
    return len(value) < _LONGEST_WORD and value.replace("-", "").isalpha() and (value.islower() or value.istitle())


def _escapings(value: str) -> set[str]:
    """The value as it is written in a URL, a shell or JSON, and as it is without a URL's escapes."""
    if value.isalnum():
        return {value}
    plain = compiled("%[2-7][0-9A-Fa-f]").sub(lambda match: chr(int(match[0][1:], 16)), value)
    in_url = compiled(r"[^\w.~-]").sub(lambda match: f"%{ord(match[0]):02X}", plain)
    return {value, plain, in_url, compiled(r"[!$&*#]").sub(r"\\\g<0>", plain), plain.replace("/", r"\/")}


def _forms(value: str) -> set[str]:
    if "PRIVATE KEY" in value:  # each line of the body; those around it are the same in every key
        return set(compiled("[A-Za-z0-9+/]{16,}").findall(value))
    slug = compiled(r"[^\w -]").sub("", value).replace(" ", "-")
    hyphenated = compiled(r"[\W_]+").sub("-", value).strip("-")
    return {form for form in (*_escapings(value), slug, hyphenated) if len(form) >= _OPENING and not _is_word(form)}
