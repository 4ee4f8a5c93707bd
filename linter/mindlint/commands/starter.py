"""The text of the config that `mindlint init` writes. A proposal is commented out, and shows what it would find."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from mindlint.config.table import Table
from mindlint.output.terminal import escaped
from mindlint.proposals.inferred_keys import Inferred
from mindlint.text.words import data_text, plural

_MOST_SHOWN = 3
_TODAY = "Today it would find"
_PATTERN_KEYS = ("id", "pattern", "mentions", "forbid", "require", "exists")


class Proposal(NamedTuple):
    """Lines that work once their `#` is removed."""

    lines: tuple[str, ...]
    title: str  # what the command line calls it
    reason: str
    globs: tuple[str, ...]  # where it could find something
    indent: str = ""


Part = str | Proposal


def rendered(parts: list[Part], findings: dict[Proposal, list[str]], *, accepted: bool = False) -> str:
    """Remarks open with `##`, so that they stay comments where one `#` is removed from a whole block."""
    lines = data_text("starter.toml").splitlines()[:1]
    for part in parts:
        if isinstance(part, str):
            lines.append(part)
            continue
        if accepted:
            lines += [part.indent + line for line in (f"## {escaped(part.reason)}", *part.lines)]
            continue
        found = findings[part]
        remarks = [f"{part.reason} {_TODAY} {plural(len(found), 'fault') if found else 'nothing'}"]
        remarks[0] += ":" if found else "."
        remarks += [f"  {finding}" for finding in found[:_MOST_SHOWN]]
        lines += [f"{part.indent}## {escaped(remark)}" for remark in remarks]
        lines += [f"{part.indent}# {line}" for line in part.lines]
    return "".join(f"{line}\n" for line in lines)


def without_remarks(text: str) -> list[str]:
    """A config's lines, less what its proposals would find, which changes with the files."""
    return [line for line in text.splitlines() if not line.lstrip().startswith("##   ") and _TODAY not in line]


def in_force(parts: list[Part], accepted: Proposal | None = None) -> str:
    """The config without its proposals, or with one of them switched on."""
    groups = (
        [part] if isinstance(part, str) else part.lines for part in parts if isinstance(part, str) or part is accepted
    )
    return "".join(f"{line}\n" for lines in groups for line in lines)


def table_lines(kind: str, table: Table) -> tuple[str, ...]:
    return f"[[{kind}]]", *(f"{key} = {_toml(key, value)}" for key, value in _given(table).items())


def pack_parts(pack: Inferred) -> Iterator[Part]:
    given, globs = _given(pack.table), (*pack.table.files, *filter(None, [pack.table.index]))
    optional = {
        "fields": (pack.common_fields, "Only some units have this one."),
        "agree": (pack.disputed_columns, "The index has this column, but many units do not open with its text."),
    }
    given |= {key: [] for key, (names, _) in optional.items() if names and key not in given}
    yield f"## {plural(pack.units, 'unit')}. Strike out any field that you do not mean to require."
    yield "[[pack]]"
    for key, value in given.items():
        names, reason = optional.get(key, ([], ""))
        if key == "external":
            yield "## Ids that the text names, though no unit has them. Add any other id that lives outside this pack."
        if not names or not isinstance(value, list):
            yield f"{key} = {_toml(key, value)}"
            continue
        yield from (f"{key} = [", *(f"    {_toml(key, name)}," for name in value))
        yield from (Proposal((f"{_toml(key, name)},",), f"{name} in `{key}`", reason, globs, "    ") for name in names)
        yield "]"
    if shared := pack.missing_include:
        line = f"include = {_toml('include', shared)}"
        yield Proposal((line,), f"{shared} as `include`", "The units name this file, which was not found.", globs)
    if pack.table.id and not pack.table.done:
        yield '# done = ["\u2705"]  # a unit with this mark in its heading or its index row is no longer checked'


def _given(table: Table) -> dict[str, object]:
    """The keys that differ from their defaults."""
    values = ((field, getattr(table, field.name)) for field in msgspec.structs.fields(table))
    return {field.encode_name: value for field, value in values if _is_given(value, field.default)}


def _is_given(value: object, default: object) -> bool:
    """An empty list says something where the default is none at all."""
    return value != default and (bool(value) or default is None)


def _toml(key: str, value: object) -> str:
    if isinstance(value, Table):
        value = _given(value)
    if isinstance(value, dict):
        pairs = (f"{_key(name)} = {_toml(name, inner)}" for name, inner in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(_toml(key, item) for item in value)}]"
    if isinstance(value, str) and (key in _PATTERN_KEYS or '"' in value) and "'" not in value and value.isprintable():
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(name: str) -> str:
    return name if name.isascii() and name.replace("-", "").replace("_", "").isalnum() else _toml("", name)
