"""The lines that a mind file must not hold: the owner's words, and timestamps that other tools would read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import mindlint
from mindlint.config.vocabulary import Vocabulary
from mindlint.db.file import File
from mindlint.sessions.mind import Mind
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import COLONS, DASHES, Composed, caseless, either, word_lists

_QUOTE_MARKS = '"\u201c\u00ab\u300c'
_LIST_MARK = r"(?:[-*+]|[0-9]{1,9}[.)])[ \t]"
_TIME = r"[\[(@]?[0-9][-0-9:/.Th ]{1,24}[\])]?"
_ASIDE = r"[\[(\uff08][^\n\])\uff09]{1,40}[\])\uff09]"
_GAP = rf"[ \t\u00a0*_,@{DASHES}]{{0,6}}"
_BLOCKQUOTE = lazy(rf"(?:[ \t]|{_LIST_MARK})*+(?=>)")
_CLOCK = lazy("[0-9][:h][0-9]")
_LONGEST_SIGNED = 800


class OwnerQuote(NamedTuple):
    span: Span  # the part that names the speaker
    is_plain: bool  # written as `> owner:`, the form that the template forbids by name


def owner_quotes(file: File, mind: Mind, vocabulary: Vocabulary) -> Iterator[OwnerQuote]:
    """The lines below the rules that quote the owner. In code, only a blockquote counts."""
    names = vocabulary.accepted("owner")
    # The patterns cost more to compile than most files do to check, so a line must earn them.
    folded, owner = file.source.composed.text.casefold().split("\n"), either(names)
    numbers = {number for name in map(caseless, names) for number, line in enumerate(folded, 1) if name in line}
    for whole in map(file.source.line_span, sorted(numbers)):
        if whole.start < mind.content_start:
            continue
        composed = Composed(whole.of(file.text))
        line = composed.text
        plain = re.match(rf"(?i)[ \t]*(>[ \t]*[*_]{{0,3}}{owner}[*_]{{0,3}}[ \t]*[{COLONS}])", line)
        if match := plain or _as_blockquote(line, owner) or _as_reported_speech(line, owner):
            span = composed.original(*match.span(1)).shifted(whole.start)
            if match[1].startswith(">") or not mind.document.in_code(span.start):
                yield OwnerQuote(span, plain is not None)


def _speaker(owner: str) -> str:
    """A pattern for the owner's name, with any time, aside or verb of speech after it, up to the colon."""
    extra = rf"{_GAP}(?:{_ASIDE}|{_TIME}|{either(word_lists()['speech'])})"
    return rf"(?<![\w-])[*_]{{0,3}}{owner}(?:{extra}){{0,3}}{_GAP}[{COLONS}](?![0-9])"


def _as_blockquote(line: str, owner: str) -> re.Match[str] | None:
    """A blockquote, in a list or not, that opens with the speaker or is signed by them."""
    if not (lead := _BLOCKQUOTE.match(line)):
        return None
    when = rf"(?:{_GAP}(?:{_ASIDE}|{_TIME}))?"
    opening = rf"(?:[ \t>]|{_LIST_MARK})*+{when}{_GAP}{_speaker(owner)}"
    signed = rf"(?=.{{1,{_LONGEST_SIGNED}}}$).*[^\w-][{DASHES}]+ ?[*_]{{0,3}}{owner}[*_]{{0,3}}{when}\s*$"
    return re.compile(rf"(?i)(>(?:{opening}|{signed}))").match(line, lead.end())


def _as_reported_speech(line: str, owner: str) -> re.Match[str] | None:
    """The speaker before quotation marks, or at a line's start with a time. A bare `Owner: Ann` is no quote."""
    has_marks = any(mark in line for mark in _QUOTE_MARKS)
    if not (has_marks or _CLOCK.search(line)) or not re.search(
        rf"(?i)(?<![^\W_])(?<!-){owner}.{{0,80}}[{COLONS}]", line
    ):
        return None
    quoted = re.search(rf"(?i)({_speaker(owner)})[ \t*_]*[{_QUOTE_MARKS}]", line)
    timed = re.match(rf"(?i)(?:[ \t]|{_LIST_MARK})*+((?:{_TIME}{_GAP})?{_speaker(owner)})", line)
    return quoted or (timed if timed and _CLOCK.search(timed[1]) else None)


def ts_keys(mind: Mind) -> Iterator[Span]:
    """Each `ts:` that opens a line below the rules."""
    for match in mindlint.TS_KEY_RE.finditer(mind.text, mind.content_start):
        yield Span(match.end() - len(match.group().lstrip()), match.end())
