"""Reading front matter as a harness does, and saying why it can't be."""

import json
import re

from mindlint.db.file import File
from mindlint.harnesses.front_matter import Harness
from mindlint.markdown.front_matter import Entry, entries
from mindlint.rules.base import Finding, Fix
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span, splice

_OPENS_WITH_KEYS = lazy(r"(\s*)(---)[ \t]*\n\s*[\w-]+:\s")
_KEYS_AFTER_A_TITLE = lazy(r"(?:<!--[^>]*-->|# .*)\s*\n(---)[ \t]*\n(?:name|description):\s")
_NOT_FIRST = "front matter is read only at the very start of the file"
_UNQUOTED_COLON = lazy(r"""[^\s"'\[{|>*&!].*?:(?: |$)""")
_PLAIN_ENTRY = lazy(r"""[\w-]+: +(?:[^\W_][^:#\n\t]*|"[^"\\\n]*"|'[^'\n]*') *\n""")


def misplaced(file: File) -> Finding | None:
    """For a file in which no front matter was found."""
    if late := _KEYS_AFTER_A_TITLE.match(file.text):
        return Finding(Span(*late.span(1)), _NOT_FIRST, "move what is before it below it")
    opening = _OPENS_WITH_KEYS.match(file.text)
    if not opening:
        return None
    dashes = Span(*opening.span(2))
    if not opening[1]:
        return Finding(dashes, "the front matter never closes, so none of it is read", "end it with a `---` line")
    fix = Fix("Start the file with the front matter", [Edit(Span(*opening.span(1)), "")], safe=True)
    return Finding(dashes, _NOT_FIRST, "take out what is before it", fix)


def read_keys(file: File, span: Span, harness: Harness) -> Value | Finding:
    """A mapping, or the one finding that says why there is none."""
    text = span.of(file.text)
    if harness.parser == "lines" or not _PLAIN_ENTRY.sub("", text):  # most need no YAML parser, which is slow to import
        return Value(span, pairs=[_pair(entry) for entry in entries(file).values()])
    from mindlint.syntax.yaml_tree import parse_yaml

    try:
        value = parse_yaml(text, span.start)
    except MalformedError as error:
        forgiven = list(_forgiven(file)) if harness.parser == "lenient" else []
        if not forgiven:
            return _malformed(file, error, harness)
        try:
            value = parse_yaml(splice(file.text, forgiven)[span.start : span.end], span.start)
        except MalformedError as remaining:
            return _malformed(file, remaining, harness)
        colons = [edit for edit in forgiven if edit.text == ";"]
        if colons and file.source.crlf and harness.strict_with_crlf:
            finding = _malformed(file, MalformedError("", colons[0].span.start), harness)
            message = f"with CRLF line ends, {harness.name} is reported to drop a file that has an unquoted `: `"
            return finding._replace(message=message, severity="warning")
    if value is None or value.text == "":
        return Value(span, pairs=[])
    if value.pairs is None:
        line = file.source.line_at(value.span.start)
        return Finding(line, f"the front matter is not `key: value` lines, so {harness.if_broken}")
    return value


def _pair(entry: Entry) -> tuple[Value, Value]:
    quoted = len(entry.value) > 1 and entry.value[0] == entry.value[-1] in "\"'"
    text = entry.value[1:-1] if quoted else entry.value.partition(" #")[0].strip()
    return Value(entry.key_span, entry.key), Value(entry.value_span, text, quoted=quoted)


def _forgiven(file: File) -> list[Edit]:
    """Edits of equal length that make YAML of what Claude Code accepts anyway."""
    edits = []
    for entry in entries(file).values():
        first_line, start = entry.value.partition("\n")[0], entry.value_span.start
        if entry.key == "argument-hint" and "\n" not in entry.value:
            edits.append(Edit(entry.value_span, "x" * len(entry.value)))
        elif _UNQUOTED_COLON.match(first_line):
            edits += [Edit(Span(*colon.span()).shifted(start), ";") for colon in re.finditer(":", first_line)]
    return edits


def _malformed(file: File, error: MalformedError, harness: Harness) -> Finding:
    message = f"the front matter is not valid YAML ({error.cause}), so {harness.if_broken}"
    for entry in entries(file).values():
        value = entry.value
        if entry.value_span.touches(error.offset) and value and "\n" not in value and value[0] not in "\"'":
            is_text = _UNQUOTED_COLON.match(value) or entry.key == "argument-hint" or value[0] in "*`@"
            is_text = is_text and " #" not in value  # that may be a comment, which quotes would take in
            fix = Fix("Quote the value", [Edit(entry.value_span, json.dumps(value, ensure_ascii=False))], safe=True)
            return Finding(
                entry.value_span,
                message,
                "put the value in quotes" if is_text else None,
                fix if is_text else None,
                key=entry.key,
            )
    line = file.source.line_at(error.offset)
    return Finding(line, message, "a value that runs over several lines needs `|` after its key, and indented lines")
