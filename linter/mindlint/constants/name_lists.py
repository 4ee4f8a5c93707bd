"""Lists of names in code and prose, such as a script's `VALID_ROLES`."""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import COLONS, nfc, word_lists

_QUOTED = r"""(?P<quote>["'`])(?P<quoted>[^"'`\n]{0,200})(?P=quote)"""
_COMMENT = r"(?<!\S)(?:#|//)[^\n]*|/\*(?s:.){0,2000}?\*/"
_PIECE = lazy(rf"{_QUOTED}(?P<colon>[ \t]*:)?|{_COMMENT}|(?P<word>\w[\w\u0300-\u036f-]*(?:\.\w+)*)(?P<key>[ \t]*:)?")
_BRACKET = lazy(rf"{_QUOTED}|{_COMMENT}|(?P<opens>[\[({{])|(?P<closes>[\])}}])")
_OPENING = r"(?:(?:new )?[\w.]{1,30}(?:<[\w ]{1,30}>)?\(\s*(?=[\[({])|@|\[\]string)?[\[({]"


def named_lists(file: File, name: str) -> Iterator[Span]:
    """What stands between the brackets that follow a name: `ROLES = ["a", "b"]`, `ROLES=(a b)`, `new Set([...])`."""
    composed = file.source.composed
    sign = rf"[`*\"']{{0,2}}[ \t]*(?::[ \t]*[A-Za-z][\w\[\]<>,. ]{{0,60}}=|:?=|[{COLONS}])\s*`?"
    read_to = 0
    for match in re.finditer(rf"(?<![A-Za-z0-9_-]){re.escape(nfc(name))}{sign}{_OPENING}", composed.text):
        if match.start() >= read_to:
            read_to = _closing(composed.text, match.end())
            if read_to < len(composed.text):
                yield composed.original(match.end(), read_to)


def _closing(text: str, start: int) -> int:
    """The offset of the bracket that closes a list, or the text's length."""
    depth = 1
    for token in _BRACKET.finditer(text, start):
        depth += bool(token["opens"]) - bool(token["closes"])
        if not depth:
            return token.start()
    return len(text)


def names_in(file: File, span: Span) -> dict[str, Span]:
    """Each name in a list, and its place: a mapping's keys, or else what is quoted, or else the words."""
    pieces = list(_PIECE.finditer(file.text, *span))
    keys = [piece.span("quoted" if piece["colon"] else "word") for piece in pieces if piece["colon"] or piece["key"]]
    quoted = [piece.span("quoted") for piece in pieces if piece["quoted"]]
    words = [piece.span("word") for piece in pieces if piece["word"] and piece["word"] not in word_lists()["and"]]
    if len(quoted) == 1 and not words:  # one string that holds them all
        quoted = [word.span() for word in _PIECE.finditer(file.text, *quoted[0])]
    places = [Span(*place) for place in keys or quoted or words]
    return {nfc(place.of(file.text)): place for place in reversed(places)}
