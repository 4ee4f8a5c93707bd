"""A header that reads otherwise than its author meant."""

import json
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.harnesses.table import FrontMatter
from mindlint.markdown.front_matter import entries, simple_value
from mindlint.rules.base import Finding, Fix
from mindlint.syntax.values import Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span

_OPENS_WITH_KEYS = lazy(r"(\s*)(---)[ \t]*\n\s*[\w-]+:\s")
_KEYS_AFTER_A_TITLE = lazy(r"\s*+(?:(?><!--(?s:.*?)-->|# .*)\s*+){1,20}+(?<=\n)(---)[ \t]*\n([\w-]+):\s")
_NOT_FIRST = "front matter is read only at the very start of the file"
# A formatter that knows no front matter makes a rule of its first dashes, and a heading of its keys.
_LOOSE_KEY = lazy(r"\s*+(?:(?:[-_*]{3,}|```(?:ya?ml)?)[ \t]*\n\s*+){0,2}(?:#{1,2} )?([\w-]+):(?=\s)")
# Two keys in a row, below a title or below something that only looks like the opening dashes.
_LOOSE_KEYS = lazy(r"\s*+(?!```|~~~).*+\s*+([\w-]+) ?[:=] .*+\n([\w-]+) ?[:=]\s")
_TOP_KEY = lazy(r"(?m)^([\w-]+):(?=\s)")
_COMMENT = lazy(r"(?:\A|(?<=\S) +)(#.*)")  # on a line of its own, it cuts nothing short
# A comment that is meant has a space after its `#`. A channel, an issue number or a colour has none, and the sign
# itself is spoken of after an article or a preposition.
_NO_COMMENT = lazy(r"#\S|(?i:(?<= the )|(?<= an )|(?<= a )|(?<= with )|(?<= by )|(?<= or )|(?<= and ))#|# of ")
PROSE_KEYS = ("description", "when_to_use", "argument-hint")


def misplaced(file: File, schema: FrontMatter) -> Finding | None:
    """For a file in which no front matter was found."""
    if (late := _KEYS_AFTER_A_TITLE.match(file.text)) and late[2] in schema.keys:
        return Finding(Span(*late.span(1)), _NOT_FIRST, "move what is before it below it")
    opening = _OPENS_WITH_KEYS.match(file.text)
    if not opening:
        key = _loose_key(file, schema, 0) or _loose_keys(file, schema)
        advice = "put the keys on lines of their own, between two `---` lines"
        return Finding(key, "these keys are not in front matter, so none is read", advice) if key else None
    dashes = Span(*opening.span(2))
    if not opening[1]:
        return Finding(dashes, "the front matter never closes, so none of it is read", "end it with a `---` line")
    fix = Fix("Start the file with the front matter", [Edit(Span(*opening.span(1)), "")], safe=True)
    return Finding(dashes, _NOT_FIRST, "take out what is before it", fix)


def _loose_key(file: File, schema: FrontMatter, start: int) -> Span | None:
    found = _LOOSE_KEY.match(file.text, start)
    return Span(*found.span(1)) if found and found[1] in schema.keys else None


def _loose_keys(file: File, schema: FrontMatter) -> Span | None:
    found = _LOOSE_KEYS.match(file.text)
    is_header = found and "description" in found.groups() and schema.keys.keys() >= set(found.groups())
    return Span(*found.span(1)) if found and is_header else None


def misread(file: File, schema: FrontMatter, mapping: Value, span: Span) -> Iterator[Finding]:
    """For front matter that parses."""
    yield from _given_twice(file, mapping, span)
    if schema.parser != "lines":
        yield from _cut_by_a_hash(file, schema)
    key = _loose_key(file, schema, file.document.body_start)
    # In a fence it is a sample, and after a header that has it too it is left over from a conversion.
    if (
        key
        and "```" not in file.text[file.document.body_start : key.start]
        and not simple_value(file, key.of(file.text))
    ):
        message = f"`{key.of(file.text)}` comes after the front matter has closed, so it is not read"
        yield Finding(key, message, "move it between the first two `---` lines", severity="warning")


def _given_twice(file: File, mapping: Value, span: Span) -> Iterator[Finding]:
    keys, first_lines = {key.text for key, _ in mapping.pairs or ()}, dict[str, int]()
    for key in _TOP_KEY.finditer(file.text, *span):
        line = file.source.line_of(key.start())
        if key[1] in keys and first_lines.setdefault(key[1], line) != line:
            message = f"`{key[1]}` is given twice, so a reader drops one of the values or refuses the file"
            yield Finding(Span(*key.span(1)), message, f"merge it with line {first_lines[key[1]]}", severity="warning")


def _cut_by_a_hash(file: File, schema: FrontMatter) -> Iterator[Finding]:
    for entry in entries(file).values():
        is_text = entry.key in PROSE_KEYS or (entry.key in schema.keys and entry.value.startswith("#"))
        is_plain = not entry.value.lstrip().startswith(tuple("\"'[{|>"))
        cut = _COMMENT.search(entry.value) if is_text and is_plain else None
        if not cut or not _NO_COMMENT.match(entry.value, cut.start(1)):
            continue
        # A lenient reader quotes the whole of a value that is not YAML, and so keeps its `#`.
        if schema.parser != "lenient" or ": " not in entry.value[: cut.start()]:
            quoted = Edit(entry.value_span, json.dumps(entry.value, ensure_ascii=False))
            fix = None if "\n" in entry.value else Fix("Quote the value", [quoted])
            message = f"this `#` starts a YAML comment, so the rest of `{entry.key}` is lost"
            lost = Span(*cut.span(1)).shifted(entry.value_span.start)
            yield Finding(lost, message, "put the value in quotes", fix, key=entry.key, severity="warning")
