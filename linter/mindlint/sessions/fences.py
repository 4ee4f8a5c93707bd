"""The lines that a mind file must not hold: the owner's words, and timestamps that other tools would read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import mindlint
from mindlint.config.vocabulary import Vocabulary
from mindlint.db.file import File
from mindlint.markdown.marks import LIST_MARK
from mindlint.sessions.mind import Mind
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import COLONS, DASHES, Composed, caseless, either, known_words, word_lists

_QUOTE_MARKS = '"\u201c\u00ab\u300c'
_LIST_MARK = rf"{LIST_MARK}[ \t]"
_TIME = r"[\[(@]?[0-9][-+0-9:/.TZh ]{1,30}(?:[ap]m)?[\])]?"
_ASIDE = r"[\[(\uff08][^\n\])\uff09]{1,40}[\])\uff09]"
_GAP = rf"[ \t\u00a0*_`,@{DASHES}]{{0,6}}"
# Also after a check box, a time, a cell's border or a colon, where markdown sees none and a reader does.
_BLOCKQUOTE = lazy(rf"(?:[ \t]|{_LIST_MARK})*+(?=>)|[^>`]{{1,80}}?[0-9\]|:] (?=> )")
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
            if line.lstrip(" \t-*+.)0123456789").startswith(">") or not mind.document.in_code(span.start):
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
    named = rf"{_speaker(owner)}|\[{owner}\](?![(\[]):?|{owner}[*_]{{0,3}} [{DASHES}](?= )"
    title = rf"(?:[^\w\s]{{1,2}} )?(?:{either(word_lists()['before-the-speaker'])} )?"  # an emoji, or "the"
    opening = rf"(?:[ \t>]|{_LIST_MARK})*+{when}{_GAP}{title}(?:{named})"
    signed = rf"(?=.{{1,{_LONGEST_SIGNED}}}$).*[^\w-][{DASHES}]+ ?[*_]{{0,3}}{owner}[*_]{{0,3}}{when}\s*$"
    return re.compile(rf"(?i)(>(?:{opening}|{signed}))").match(line, lead.end())


def _as_reported_speech(line: str, owner: str) -> re.Match[str] | None:
    """The speaker before quotation marks, or at a line's start with a time. `Owner: "Ann"` is no quote."""
    has_marks = any(mark in line for mark in _QUOTE_MARKS)
    if not (has_marks or _CLOCK.search(line)) or not re.search(
        rf"(?i)(?<![^\W_])(?<!-){owner}.{{0,80}}[{COLONS}]", line
    ):
        return None
    said = re.finditer(rf"(?i)({_speaker(owner)})[ \t*_]*[{_QUOTE_MARKS}](?![\w@/.-]+(?<=[\0-~])\")", line)
    quoted = next((match for match in said if _is_the_speaker(match)), None)
    timed = re.match(rf"(?i)(?:[ \t]|{_LIST_MARK})*+((?:{_TIME}{_GAP})?{_speaker(owner)})", line)
    return quoted or (timed if timed and _CLOCK.search(timed[1]) else None)


def _is_the_speaker(name: re.Match[str]) -> bool:
    """Whether the owner speaks, and is not spoken to or part of another name, as in "a question for the owner:"."""
    word_before = re.search(r"([^\W\d_]+) [*_]*\Z", name.string[: name.start()][-20:])
    if not word_before or known_words("speech").first(name[1]):
        return True
    is_title = known_words("before-the-speaker").first(word_before[1]) is not None
    return is_title and not re.search(r"(?i)\b(?:for|to|ask|asked|of) the \Z", name.string[: name.start()][-20:])


def ts_keys(mind: Mind) -> Iterator[Span]:
    """Each `ts:` that opens a line below the rules."""
    for match in mindlint.TS_KEY_RE.finditer(mind.text, mind.content_start):
        yield Span(match.end() - len(match.group().lstrip()), match.end())
