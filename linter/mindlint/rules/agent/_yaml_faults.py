"""Reading front matter as a harness does, and saying why it can't be."""

import json
import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.harnesses.table import FrontMatter
from mindlint.markdown.front_matter import Entry, entries
from mindlint.rules.agent._header_faults import PROSE_KEYS
from mindlint.rules.base import Finding, Fix
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span, splice

_UNQUOTED_COLON = lazy(r"""[^\s"'\[{|>*&!].*?:(?: |$)""")
_TIGHT_COLON = lazy(r"[\w-]+(?::\S|\uff1a)")
_YAML_MARKS = tuple("[{*@`%")
_PLAIN_ENTRY = lazy(r"""[\w-]+: +(?:[^\W_][^:#\n\t]*|"[^"\\\n]*"|'[^'\n]*') *\n""")


def read_keys(file: File, span: Span, schema: FrontMatter) -> Value | Finding:
    """A mapping, or the one finding that says why there is none."""
    text = span.of(file.text)
    if schema.parser == "lines" or not _PLAIN_ENTRY.sub("", text):  # most need no YAML parser, which is slow to import
        return Value(span, pairs=[_pair(entry) for entry in entries(file).values()])
    parsed = _parsed(text, span.start)
    value = _repaired(file, span, schema, parsed) if isinstance(parsed, MalformedError) else parsed
    if isinstance(value, Finding):
        return value
    if value is None or value.text == "":
        return Value(span, pairs=[])
    if value.pairs is None:
        line = file.source.line_at(value.span.start)
        return Finding(
            line, f"the front matter is not `key: value` lines, so {schema.if_broken}", _colon_advice(file, line)
        )
    return value


def _parsed(text: str, start: int) -> Value | MalformedError | None:
    from mindlint.syntax.yaml_tree import parse_yaml

    try:
        return parse_yaml(text, start)
    except MalformedError as error:
        return error


def _repaired(file: File, span: Span, schema: FrontMatter, error: MalformedError) -> Value | Finding | None:
    """What a reader that forgives missing quotes makes of front matter that is not YAML."""
    edits = list(_repairs(file)) if schema.parser == "lenient" or schema.if_unquoted else []
    value = _parsed(span.of(splice(file.text, edits)), span.start) if edits else error
    if isinstance(value, MalformedError):
        return _malformed(file, value if schema.parser == "lenient" else error, schema.if_broken)
    if schema.parser != "lenient":
        return _malformed(file, error, schema.if_unquoted)._replace(severity="warning")
    colon = next((edit for edit in edits if edit.text == ";"), None)
    if colon and file.source.crlf and schema.strict_with_crlf:
        finding = _malformed(file, MalformedError("", colon.span.start), schema.if_broken)
        message = f"with CRLF line ends, {schema.reader} is reported to drop a file that has an unquoted `: `"
        return finding._replace(message=message, severity="warning")
    return value


def _pair(entry: Entry) -> tuple[Value, Value]:
    return Value(entry.key_span, entry.key), Value(entry.value_span, entry.text, quoted=entry.is_quoted)


def _repairs(file: File) -> Iterator[Edit]:
    """Edits of equal length that make YAML of values which only lack their quotes."""
    for entry in entries(file).values():
        first_line, start = entry.value.partition("\n")[0], entry.value_span.start
        is_one_marked_line = first_line == entry.value and first_line.startswith(_YAML_MARKS)
        if is_one_marked_line and isinstance(_parsed(f"key: {first_line}", 0), MalformedError):
            yield Edit(entry.value_span, "x" * len(entry.value))
        elif _UNQUOTED_COLON.match(first_line):
            yield from (Edit(Span(*colon.span()).shifted(start), ";") for colon in re.finditer(":", first_line))


def _malformed(file: File, error: MalformedError, outcome: str) -> Finding:
    message = f"the front matter is not valid YAML ({error.cause}), so {outcome}"
    for entry in entries(file).values():
        value = entry.value
        if entry.value_span.touches(error.offset) and value and "\n" not in value and value[0] not in "\"'":
            is_text = _UNQUOTED_COLON.match(value) or entry.key in PROSE_KEYS or value[0] in "*`@"
            if not is_text or " #" in value:  # that may be a comment, which quotes would take in
                return Finding(entry.value_span, message, key=entry.key)
            fix = Fix("Quote the value", [Edit(entry.value_span, json.dumps(value, ensure_ascii=False))], safe=True)
            return Finding(entry.value_span, message, "put the value in quotes", fix, key=entry.key)
    line = file.source.line_at(error.offset)
    advice = "a value that runs over several lines needs `|` after its key, and indented lines"
    return Finding(line, message, _colon_advice(file, line) or advice)


def _colon_advice(file: File, line: Span) -> str | None:
    return "a key needs a plain `:` and a space after it" if _TIGHT_COLON.match(file.text, *line) else None
