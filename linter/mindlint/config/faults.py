"""What is wrong with a config's data, in plain words, with the keys that lead to it."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import inspect

from mindlint.config.globs import Globs
from mindlint.config.patterns import Pattern
from mindlint.config.tables import ConstantTable, PackTable, TopTable
from mindlint.text.words import did_you_mean

KeyPath = tuple[str | int, ...]  # keys, and indexes into lists

# For each of msgspec's kinds of type: the data that it takes, and what a person calls that.
_KINDS: dict[type, tuple[tuple[type, ...], str]] = {
    inspect.BoolType: ((bool,), "true or false"),
    inspect.IntType: ((int,), "a whole number"),
    inspect.FloatType: ((int, float), "a number"),
    inspect.StrType: ((str,), "text in quotes"),
    inspect.ListType: ((list,), "a list"),
    inspect.DictType: ((dict,), "a table"),
    inspect.StructType: ((dict,), "a table"),
}
_FORMS = {"::": 'must have the form "FILE :: key"', "<N>": "must hold `<N>`, which stands for the session's number"}


class ConfigFault(NamedTuple):
    keys: KeyPath
    cause: str


def type_faults(document: object) -> Iterator[ConfigFault]:
    """Why msgspec refuses a document. Its own messages leave out the keys of a mapping, and speak of Python's types."""
    return _type_faults(inspect.type_info(TopTable), document, ())


def _type_faults(expected: Any, value: Any, keys: KeyPath) -> Iterator[ConfigFault]:
    forms = list(_forms(expected))
    if isinstance(forms[0], inspect.LiteralType):
        if value not in forms[0].values:
            yield ConfigFault(keys, _not_a_choice(value, forms[0].values))
        return
    form = next((form for form in forms if type(value) in _KINDS[type(form)][0]), None)
    if form is None:
        yield ConfigFault(keys, _wrong_kind(value, forms, keys))
    elif isinstance(form, inspect.StructType):
        yield from _table_faults(form, value, keys)
    elif cause := _out_of_bounds(form, value):
        yield ConfigFault(keys, cause)
    elif isinstance(form, inspect.DictType):
        for key, inner in value.items():
            yield from _type_faults(form.value_type, inner, (*keys, key))
    elif isinstance(form, inspect.ListType):
        for index, item in enumerate(value):
            yield from _type_faults(form.item_type, item, (*keys, index))


def _forms(expected: Any) -> Iterator[Any]:
    """The alternatives of a type, without their annotations. TOML has no null."""
    if isinstance(expected, inspect.Metadata):
        yield from _forms(expected.type)
    elif isinstance(expected, inspect.UnionType):
        yield from (form for part in expected.types for form in _forms(part))
    elif not isinstance(expected, inspect.NoneType):
        yield expected


def _table_faults(table: inspect.StructType, value: dict[str, Any], keys: KeyPath) -> Iterator[ConfigFault]:
    fields = {field.encode_name: field for field in table.fields}
    for key, inner in value.items():
        if key in fields:
            yield from _type_faults(fields[key].type, inner, (*keys, key))
        elif keys and key in TopTable.__struct_encode_fields__ and not isinstance(inner, dict):
            yield ConfigFault((*keys, key), "this key belongs at the top of the config, above the first table")
        else:
            advice = did_you_mean(key, fields) or f"; the keys are {', '.join(fields)}"
            yield ConfigFault((*keys, key), f"there is no such key{advice}")
    for key, field in fields.items():
        if field.required and key not in value:
            yield ConfigFault(keys, f"`{key}` is missing")


def _not_a_choice(value: object, choices: tuple[Any, ...]) -> str:
    advice = did_you_mean(value, choices) if isinstance(value, str) else ""
    if value is False and "off" in choices:
        advice = '; write "off"'
    return f"{_described(value)} is not one of {', '.join(map(_described, choices))}{advice}"


def _wrong_kind(value: object, forms: list[Any], keys: KeyPath) -> str:
    cause = f"it takes {' or '.join(_KINDS[type(form)][1] for form in forms)}, not {_described(value)}"
    if isinstance(forms[0], inspect.ListType):
        if isinstance(forms[0].item_type, inspect.StructType):
            return f"each is a table under a header with two brackets: write [[{keys[-1]}]]"
        if isinstance(value, str):
            return f"{cause}; write [{_described(value)}]"
    return cause


def _out_of_bounds(form: Any, value: Any) -> str | None:
    if isinstance(form, inspect.StrType | inspect.ListType) and form.min_length and not value:
        return "it must not be empty"
    if isinstance(form, inspect.StrType) and form.pattern and not re.search(form.pattern, value):
        return f"{_described(value)} {_FORMS.get(form.pattern, 'must be one word, with no space, comma or slash')}"
    if isinstance(form, inspect.IntType | inspect.FloatType):
        if form.gt is not None and not value > form.gt:
            return f"it must be more than {form.gt}"
        if form.ge is not None and not value >= form.ge:
            return f"it must be {form.ge} or more"
    return None


def _described(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) > sys.maxsize:  # Python refuses to print the longest
        return "a huge number"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def value_faults(config: TopTable) -> Iterator[ConfigFault]:
    """What the types cannot say: globs and patterns that cannot be used, and keys that need each other."""
    for key in ("exclude", "ascii"):
        yield from _bad_globs((key,), getattr(config, key))
    for kind in ("override", "pack", "constant", "fence", "budget"):
        for index, table in enumerate(getattr(config, kind)):
            yield from _bad_globs((kind, index, "files"), table.files)
    for index, pack in enumerate(config.pack):
        yield from _pack_faults(("pack", index), pack)
    for index, constant in enumerate(config.constant):
        yield from _constant_faults(("constant", index), constant)
    for index, fence in enumerate(config.fence):
        patterns = {"forbid": fence.forbid, "require": fence.require, "exists": fence.exists}
        if sum(map(bool, patterns.values())) != 1:
            yield ConfigFault(("fence", index), "give just one pattern: `forbid` or `require`, or `exists`")
        for key, pattern in patterns.items():
            yield from _bad_pattern(("fence", index, key), pattern)
    for index, budget in enumerate(config.budget):
        if not budget.lines and not budget.kb:
            yield ConfigFault(("budget", index), "give `lines` or `kb`")


def _pack_faults(keys: KeyPath, pack: PackTable) -> Iterator[ConfigFault]:
    if not pack.files:
        yield ConfigFault(keys, "`files` is missing")
    if not pack.id and pack.unit != "file":
        yield ConfigFault(keys, '`id` is missing; only `unit = "file"` needs none')
    yield from _bad_pattern((*keys, "id"), pack.id)
    if pack.agree and not pack.index:
        yield ConfigFault((*keys, "agree"), "it names columns of the index, so the pack needs `index` too")


def _constant_faults(keys: KeyPath, constant: ConstantTable) -> Iterator[ConfigFault]:
    for index, pattern in enumerate(constant.mentions):
        yield from _bad_pattern((*keys, "mentions", index), pattern, group="value")
    if not isinstance(source := constant.source, str):
        keys = (*keys, "source")
        if bool(source.file) != bool(source.pattern) or sum(map(bool, (source.file, source.count, source.names))) != 1:
            yield ConfigFault(keys, "give one of `count`, `names`, or `file` with `pattern`")
        yield from _bad_pattern((*keys, "pattern"), source.pattern, group="value")
        yield from _bad_globs((*keys, "count"), source.count)
        yield from _bad_globs((*keys, "names"), source.names)


def _bad_pattern(keys: KeyPath, pattern: str | None, group: str | None = None) -> Iterator[ConfigFault]:
    if pattern and "\b" in pattern:
        yield ConfigFault(keys, "in double quotes, `\\b` is a backspace; put the pattern in single quotes")
    elif pattern and (cause := Pattern(pattern).fault(group)):
        yield ConfigFault(keys, f"the pattern '{pattern}' {cause}")


def _bad_globs(keys: KeyPath, globs: list[str] | None) -> Iterator[ConfigFault]:
    for index, glob in enumerate(globs or []):
        if cause := Globs([glob]).fault():
            yield ConfigFault((*keys, index), cause)
