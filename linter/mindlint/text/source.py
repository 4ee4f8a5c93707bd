"""A file's text with no BOM and LF line ends, and the way back to the bytes it was saved as."""

import codecs
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from operator import add
from typing import BinaryIO

from mindlint import limits
from mindlint.text.span import Edit, Span, splice
from mindlint.text.words import Composed, nfc

_BAD_BYTE_BASE = 0xDC00
_BOM = "\ufeff"


def _mark_bad_byte(error: UnicodeError) -> tuple[str, int]:
    """Like `surrogateescape`, which gives up on a broken UTF-16 file."""
    assert isinstance(error, UnicodeDecodeError)
    return chr(_BAD_BYTE_BASE + error.object[error.start]), error.end


codecs.register_error("mindlint-mark", _mark_bad_byte)


def _decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding: that of its BOM, or else UTF-8."""
    if data[:1].isascii():  # then there is no BOM, and no need to import the library
        return data.decode("utf-8", "mindlint-mark"), "utf-8"
    import webencodings

    text, encoding = webencodings.decode(data, "utf-8", errors="mindlint-mark")
    return text, encoding.name


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def line_starts(lines: list[str]) -> list[int]:
    """The offset of each line, and of the one that would follow."""
    return list(map(add, accumulate(map(len, lines), initial=0), range(len(lines) + 1)))


def line_number(text: str, offset: int) -> int:
    """The line of one offset, from 1. For many, `Source.line_of` is faster."""
    return text.count("\n", 0, offset) + 1


def lines_with_ends(text: str) -> list[str]:
    """Only an LF ends a line, as in git, where `str.splitlines` knows many more."""
    *whole, rest = text.split("\n")
    return [line + "\n" for line in whole] + ([rest] if rest else [])


def utf8(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


class Source:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._saved, self.encoding = _decoded(data)
        self.has_bom = data.startswith(_BOM.encode(self.encoding))
        self.text: str = with_lf(self._saved)

    @classmethod
    def of(cls, text: str) -> "Source":
        return cls(utf8(text))

    @classmethod
    def from_stream(cls, stream: BinaryIO) -> "Source":
        """Reads just enough to tell that a text is too large."""
        return cls(stream.read(limits.FILE_BYTES + 1))

    def retyped(self, text: str) -> "Source":
        """A new text for this file. Editors and agents' tools hide the BOM, and write it back on saving."""
        if not self.has_bom:
            return Source.of(text)
        return Source((_BOM + text.removeprefix(_BOM)).encode(self.encoding, "surrogatepass"))

    @cached_property
    def first_bad_byte(self) -> tuple[int, int] | None:
        """Its offset and value. A NUL counts: it is what UTF-16 without a BOM looks like."""
        offsets = [self.text.find("\0")]
        try:
            self.text.encode("utf-16")  # the fastest search for a surrogate
        except UnicodeEncodeError as error:
            offsets.append(error.start)
        first = min((offset for offset in offsets if offset >= 0), default=None)
        return None if first is None else (first, ord(self.text[first]) % _BAD_BYTE_BASE)

    @cached_property
    def composed(self) -> Composed:
        return Composed(self.text)

    @cached_property
    def clean_size(self) -> int:
        """The size as UTF-8 in NFC with LF ends, so that a budget means the same however the file was saved."""
        return len(utf8(nfc(self.text)))

    @cached_property
    def crlf(self) -> bool:
        return "\r\n" in self._saved

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.text.split("\n"))[:-1]

    @cached_property
    def line_count(self) -> int:
        return self.text.count("\n") + (not self.text.endswith("\n") and self.text != "")

    def line_of(self, offset: int) -> int:
        """Lines count from 1."""
        return bisect_right(self._line_starts, offset)

    def line_span(self, line: int) -> Span:
        """The line without its end. One past the last is the end of the text."""
        starts = self._line_starts
        if line > len(starts):
            return Span(len(self.text), len(self.text))
        return Span(starts[line - 1], starts[line] - 1 if line < len(starts) else len(self.text))

    def line_at(self, offset: int) -> Span:
        return self.line_span(self.line_of(offset))

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column in code points, both from 1."""
        line = self.line_of(offset)
        return line, offset - self._line_starts[line - 1] + 1

    def edited(self, edits: Iterable[Edit]) -> "Source":
        """Keeps every byte outside the edits. New lines end as the file's first one does."""
        if self.first_bad_byte:
            raise ValueError("a file with undecodable bytes cannot be written back")
        first_end = re.search(r"\r\n?|\n", self._saved)
        newline = first_end.group() if first_end else "\n"
        dropped = [match.start() - count for count, match in enumerate(re.finditer("\r\n", self._saved))]
        saved_edits = [
            Edit(Span(*(at + bisect_left(dropped, at) for at in span)), text.replace("\n", newline))
            for span, text in edits
        ]
        return Source((_BOM * self.has_bom + splice(self._saved, saved_edits)).encode(self.encoding))
