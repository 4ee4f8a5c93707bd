"""Finds PEM, OpenSSH and PGP private keys, however the block was indented, quoted or escaped."""

from mindlint.secrets.patterns import compiled
from mindlint.secrets.randomness import looks_random
from mindlint.secrets.shape import Found
from mindlint.secrets.shapes import PRIVATE_KEY

_BEGIN = r"----[- ]BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?[- ]----"
# What stands between two lines: white space, `\n`, quote and comment marks, and the joints of a string in code.
_GAP = r"""(?:\\{1,4}[nrt]|<br ?/?>|[\s>"'`,#*|\\]|(?:\+|//)\s|-(?!---)){0,200}+"""
_HEADER = _GAP + r"(?:(?:Proc-Type|DEK-Info): ?[\w,-]+|(?:Version|Comment|Charset|Hash): [^\n\\]{0,200})"
_ELISION = _GAP + r"(?:\.{3,}|\u2026)"
_LINE = _GAP + r"((?:[A-Za-z0-9+/=]|\\/)++)"
_END = _GAP + r"-?----[- ]END [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?[- ]----"

_FULL_LINE = 20  # Shorter than any line of a key but its last, longer than a word of the prose after it.
_SHORTEST_BODY = 40
_SHORTEST_ELIDED_BODY = 100  # Manuals show a first line, which is mostly a fixed header, and then an ellipsis.


def find_private_keys(text: str) -> list[Found]:
    found = []
    at = 0
    while begin := compiled(_BEGIN).search(text, at):
        at = begin.end()
        while header := compiled(_HEADER).match(text, at):
            at = header.end()
        lines, at = _body(text, at)
        if elided := compiled(_ELISION).match(text, at):
            more_lines, end = _body(text, elided.end())
            lines += more_lines
            at = end if end > elided.end() else at
        body = "".join(lines)
        if len(body) >= (_SHORTEST_ELIDED_BODY if elided else _SHORTEST_BODY) and _is_key_material(body):
            found.append(Found(begin.start(), at, PRIVATE_KEY))
    return found


def _body(text: str, at: int) -> tuple[list[str], int]:
    """The base64 lines from `at` on, and where the block ends: after END, or else after the last line."""
    lines: list[str] = []
    while (line := compiled(_LINE).match(text, at)) and _is_full_line(line[1]):
        lines.append(line[1])
        at = line.end()
    end = at
    # Short lines count only if END follows. There may be a last line, a PGP checksum, and the `+` of a diff.
    for _ in range(4):
        if closing := compiled(_END).match(text, at):
            return lines, closing.end()
        if not (line := compiled(_LINE).match(text, at)):
            break
        if at == end and line[1].endswith("="):
            end = line.end()
        at = line.end()
    return lines, end


def _is_full_line(line: str) -> bool:
    return len(line) >= _FULL_LINE and not line.islower()  # not a path in the prose below


def _is_key_material(body: str) -> bool:
    # Not `is_placeholder`: a real key has long constant stretches, which it would take for a pattern.
    return looks_random(body) and not any(filler in body for filler in ("xxxxxxxx", "XXXXXXXX", "EXAMPLE", "abcdefgh"))
