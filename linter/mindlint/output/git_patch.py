"""The parts of git's patch format that a unified diff lacks: quoted names, and binary patches."""

import base64
import difflib
import os
import string
import zlib
from collections.abc import Iterator
from itertools import accumulate

from mindlint.output.terminal import escaped
from mindlint.system.git import blob_id

_LINE_LENGTHS = string.ascii_uppercase + string.ascii_lowercase  # how a line of a binary patch says 1 to 52 bytes
_LONGEST_INSERT, _LONGEST_COPY = 0x7F, 0xFFFF


def header(path: str) -> str:
    return f"diff --git {_quoted('a/' + path)} {_quoted('b/' + path)}\n"


def quoted_names(path: str) -> str:
    """The two lines before the first hunk. A tab marks the end of a name with a space in it."""
    end = "\t\n" if " " in path else "\n"
    return f"--- {_quoted('a/' + path)}{end}+++ {_quoted('b/' + path)}{end}"


def _quoted(path: str) -> str:
    if escaped(path) == path and not any(mark in path for mark in '"\\\t'):
        return path
    safe = (string.ascii_letters + string.digits + "/._-").encode()
    return '"' + "".join(chr(byte) if byte in safe else f"\\{byte:03o}" for byte in os.fsencode(path)) + '"'


def binary_patch(path: str, old: bytes, new: bytes) -> str:
    """A delta, which holds only the lines that changed, so nothing else of the file leaves in it."""
    delta = _size(len(old)) + _size(len(new)) + b"".join(_instructions(old, new))
    packed, width = zlib.compress(delta), len(_LINE_LENGTHS)
    chunks = (packed[at : at + width] for at in range(0, len(packed), width))
    body = "".join(f"{_LINE_LENGTHS[len(chunk) - 1]}{base64.b85encode(chunk, pad=True).decode()}\n" for chunk in chunks)
    return f"{header(path)}index {blob_id(old)}..{blob_id(new)}\nGIT binary patch\ndelta {len(delta)}\n{body}\n"


def _size(number: int) -> bytes:
    """Seven bits a byte, the lowest first."""
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _size(number >> 7)


def _instructions(old: bytes, new: bytes) -> Iterator[bytes]:
    old_lines, new_lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    offsets = list(accumulate(map(len, old_lines), initial=0))
    for kind, old_first, old_stop, new_first, new_stop in difflib.SequenceMatcher(
        None, old_lines, new_lines
    ).get_opcodes():
        if kind == "equal":
            for at in range(offsets[old_first], offsets[old_stop], _LONGEST_COPY):
                length = min(_LONGEST_COPY, offsets[old_stop] - at)
                yield b"\xbf" + at.to_bytes(4, "little") + length.to_bytes(2, "little")
        else:
            added = b"".join(new_lines[new_first:new_stop])
            for at in range(0, len(added), _LONGEST_INSERT):
                chunk = added[at : at + _LONGEST_INSERT]
                yield bytes([len(chunk)]) + chunk
