"""Telling a `$1` that stands for an argument from one that belongs to a price or to sample code."""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.harnesses.table import Substitution
from mindlint.markdown.front_matter import entries
from mindlint.syntax.shell import commands, is_shell
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span
from mindlint.text.words import COLONS, caseless, known_words, word_lists

# A call seldom has ten arguments, so `$25` stays as it is.
_DOLLAR = lazy(r"\$[0-9](?![0-9A-Za-z_])")
_PRICE = lazy(
    r"(?<![A-Za-z/_.])\$[0-9](?:[.,][0-9]|-[0-9]|\+| ?/ ?(?:mo|month|yr|year|hr|hour|day|user|seat|MTok|[0-9]*[MK])\b"
    r"| (?:per|a (?:day|week|month|year)|[mb]illion|USD)\b)"
)
_LARGER_AMOUNT = lazy(r"\$[0-9]{2}")
_NEARBY = 16
_AWK_IN_PROSE = lazy(r"\bawk [^'\n]{0,20}'[^'\n]{0,200}'")
_NUMBERS_ITS_FIELDS = lazy(r"(?:.*/)?(?:[gmn]?awk|perl)")
# Shell that has arguments of its own: a script, a loop over them, or a function.
_WHOLE_SCRIPT = lazy(r"(?m)^[ \t]*#!|\$#|\bshift\b|dirname \"?\$0")
_FUNCTION_EDGE = lazy(r"(?m)^[ \t]*(?:(?P<opens>function +[\w:-]+|[\w:-]+ *\(\))|\}[ \t]*$)")
# A block in any other language than these and shell is a program, and no template to fill in.
_TEMPLATE_LANGUAGES = {"", "text", "txt", "plaintext", "markdown", "md", "json", "jsonc", "yaml", "yml", "toml", "xml"}


def accidental_dollars(file: File, substitution: Substitution) -> dict[str, list[Span]]:
    """The places of those in a `price`, and of those in `code`."""
    text, document = file.text, file.document
    found = [
        Span(*match.span())
        for match in _DOLLAR.finditer(text, document.body_start)
        if not (substitution.has_escape and _is_escaped(text, match.start()))
    ]
    if not found:
        return {}
    fields = set(_field_numbers(file))
    prices = {span for span in found if span.start not in fields and _is_price(file, span)}
    code = {span for span in found if span.start in fields}
    if not _takes_arguments(file):
        samples = Regions(_samples(file))
        code |= {span for span in found if span.start in samples} - prices
        stray = _out_of_sequence(file, [span for span in found if span not in code and span not in prices])
        code |= {span for span in stray if text[span.start - 1 : span.start].isupper()}  # a cell, such as `$B$6`
        prices |= stray - code
    return {kind: sorted(spans) for kind, spans in (("price", prices), ("code", code)) if spans}


def _is_price(file: File, span: Span) -> bool:
    """By its own form, or in prose by the words and the other amounts right around it."""
    if _PRICE.match(file.text, span.start):
        return True
    if file.document.in_code(span.start):
        return False
    before = file.text[max(span.start - _NEARBY, 0) : span.start].rpartition("\n")[2]
    after = file.text[span.end : span.end + _NEARBY].partition("\n")[0]
    return (
        caseless(before).rstrip(f" *{COLONS}").endswith(tuple(word_lists()["before-a-price"]))
        or known_words("after-a-price").opens(after.lstrip(" /"))
        or _LARGER_AMOUNT.search(f"{before} {after}") is not None
    )


def _is_escaped(text: str, at: int) -> bool:
    return text.endswith("\\", 0, at) and not text.endswith("\\\\", 0, at)


def _takes_arguments(file: File) -> bool:
    return "$ARGUMENTS" in file.text or not entries(file).keys().isdisjoint(("argument-hint", "arguments"))


def _out_of_sequence(file: File, spans: list[Span]) -> set[Span]:
    """A `$5` in prose is an amount, unless there is a `$4`: arguments are used from the first on."""
    numbers = {int(file.text[span.start + 1]) for span in spans}
    first_unused = next(number for number in range(1, 11) if number not in numbers)
    in_prose = (span for span in spans if not file.document.in_code(span.start))
    return {span for span in in_prose if int(file.text[span.start + 1]) > first_unused}


def _field_numbers(file: File) -> Iterator[int]:
    """The offset of each `$` in a quoted awk or Perl program."""
    document = file.document
    fences = (block.span for block in document.blocks if block.kind in ("fence", "code"))
    bare = (Span(*match.span()) for match in _AWK_IN_PROSE.finditer(file.text))
    for span in (*fences, *(Span(*span) for span in document.code_spans.spans), *bare):
        code = span.of(file.text)
        if not _DOLLAR.search(code):
            continue
        start = span.start + len(code) - len(code.lstrip("` "))
        for command in commands(code.strip("` "), start):
            if any(_NUMBERS_ITS_FIELDS.fullmatch(word.text) for word in command.words):
                programs = (word for word in command.words if file.text[word.span.start] == "'")
                yield from (at for word in programs for at in word.offsets if file.text[at] == "$")


def _samples(file: File) -> Iterator[Span]:
    """The code that has numbered parameters of its own."""
    for block in file.document.blocks:
        if block.kind != "fence" or not _DOLLAR.search(file.text, *block.span):
            continue
        if not is_shell(block.info):
            if block.info.partition(" ")[0].lower() not in _TEMPLATE_LANGUAGES | {"!"}:
                yield block.span
        elif _WHOLE_SCRIPT.search(file.text, *block.span):
            yield block.span
        else:
            yield from _functions(file.text, block.span)


def _functions(text: str, block: Span) -> Iterator[Span]:
    opener: re.Match[str] | None = None
    for edge in _FUNCTION_EDGE.finditer(text, *block):
        line_end = text.find("\n", edge.end(), block.end)
        if edge["opens"] and not opener and text[edge.end() : line_end].rstrip().endswith("}"):
            yield Span(edge.start(), line_end)
        elif edge["opens"]:
            opener = opener or edge
        elif opener:
            yield Span(opener.start(), edge.end())
            opener = None
