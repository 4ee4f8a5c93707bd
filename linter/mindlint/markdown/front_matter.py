"""A markdown file's front matter."""

import re
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.syntax.document import front_matter_span
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_ENTRY = lazy(r"""^["']?([^\s:#"'-][^:\n"']*)["']?:(?=\s)[ \t]*(.*(?:\n(?:[ \t-].*|(?=\n)))*)""", re.MULTILINE)


class Entry(NamedTuple):
    key: str
    key_span: Span
    value: str  # as written, with its quotes and its further lines
    value_span: Span

    @property
    def is_quoted(self) -> bool:
        return len(self.value) > 1 and self.value[0] == self.value[-1] in "\"'"

    @property
    def text(self) -> str:
        """The value without its quotes or its comment."""
        return self.value[1:-1] if self.is_quoted else self.value.partition(" #")[0].strip()


@query
def entries(file: File) -> dict[str, Entry]:
    """The top-level keys, read line by line. Unlike YAML this never fails, and it is how some harnesses read them."""
    found: dict[str, Entry] = {}
    if place := file.markdown and front_matter_span(file.text):
        for match in _ENTRY.finditer(file.text, *place[0]):
            value = match[2].rstrip()
            found[match[1]] = Entry(match[1], Span(*match.span(1)), value, Span(0, len(value)).shifted(match.start(2)))
    return found


def simple_value(file: File, key: str) -> str | None:
    """A one-line value, without its quotes or comment."""
    entry = entries(file).get(key)
    return entry.text.strip("\"'") if entry else None
