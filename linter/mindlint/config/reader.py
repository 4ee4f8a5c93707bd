"""From a config file's text to checked tables, or to one error that names the key and the cause."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

import msgspec

from mindlint.config.globs import Globs
from mindlint.config.patterns import Pattern
from mindlint.config.tables import Config, ConstantTable, PackTable
from mindlint.errors import StateError
from mindlint.text.words import data_text, did_you_mean


def read_config(path: str, text: str) -> Config:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise StateError(path, f"not valid TOML: {error}", int(line[1]) if line else 1) from None
    except (RecursionError, ValueError) as error:
        raise StateError(path, f"not valid TOML: {error}") from None
    if path.endswith("pyproject.toml"):
        tool = document.get("tool")
        document = tool.get("mindlint", {}) if isinstance(tool, dict) else {}
    if isinstance(document, dict) and isinstance(document.get("pack"), list):
        document["pack"] = [_with_preset(table) for table in document["pack"]]
    try:
        config = msgspec.convert(document, Config)
    except msgspec.ValidationError as error:
        raise _explained(path, text, document, str(error)) from None
    for kind, index, cause in _faults(config):
        place = _place([kind, index], document) if kind else ""
        raise StateError(path, f"{place}{cause}", table_line(text, kind, index))
    return config


def preset_pack(name: str) -> PackTable:
    return msgspec.convert(_with_preset({"preset": name}), PackTable)


def _with_preset(table: Any) -> Any:
    if isinstance(table, dict) and table.get("preset") == "spec-kit":
        return tomllib.loads(data_text("presets/spec-kit.toml")) | table
    return table


def table_line(text: str, kind: str, index: int) -> int:
    """The line of the `index`th `[[kind]]` header, or 1 where the table is written some other way."""
    headers = list(re.finditer(rf"(?m)^[ \t]*\[\[[ \t]*(?:tool\.mindlint\.)?{kind}[ \t]*\]\]", text))
    return text.count("\n", 0, headers[index].start()) + 1 if index < len(headers) else 1


def key_line(text: str, key: str, from_line: int = 1) -> int:
    written = re.compile(rf"""(?:^|[\[{{,.])\s*["']?{re.escape(key)}["']?\s*[=\].]""")
    lines = enumerate(text.split("\n"), 1)
    return next((number for number, line in lines if number >= from_line and written.search(line)), from_line)


def _explained(path: str, text: str, document: Any, message: str) -> StateError:
    cause, _, where = message.partition(" - at `$")
    steps = [int(index) if index else key for key, index in re.findall(r"\.([\w-]+)|\[(\d+)\]", where)]
    key = next((step for step in reversed(steps) if isinstance(step, str)), "")
    if unknown := re.fullmatch(r"(?s)Object contains unknown field `(.*)`", cause):
        key, known = unknown[1], _known_keys(_type_at(steps))
        cause = f"unknown key `{key}`{did_you_mean(key, known) or '; the keys are ' + ', '.join(known)}"
    elif cause.startswith("Invalid enum value"):
        cause = f"{cause.removeprefix('Invalid enum value ')} is not one of {', '.join(_choices(_type_at(steps)))}"
    else:
        cause = cause[0].lower() + cause[1:].replace(" | null", "").replace("`object`", "a table")
    in_table = len(steps) > 1 and isinstance(steps[1], int)
    first_line = table_line(text, str(steps[0]), int(steps[1])) if in_table else 1
    return StateError(path, _place(steps, document) + cause, key_line(text, key, first_line))


def _place(steps: list[str | int], document: Any) -> str:
    """Such as ``[[fence]] "no-xhigh", key `in`: ``."""
    parts = []
    if len(steps) > 1 and isinstance(steps[1], int) and isinstance(table := document[steps[0]][steps[1]], dict):
        name = f'"{table["name"]}"' if "name" in table else f"number {steps[1] + 1}"
        parts, steps = [f"[[{steps[0]}]] {name}"], steps[2:]
    if keys := ".".join(step for step in steps if isinstance(step, str)):
        parts.append(f"key `{keys}`")
    return ", ".join(parts) + ": " * bool(parts)


def _type_at(steps: list[str | int]) -> Any:
    info: Any = msgspec.inspect.type_info(Config)
    for step in steps:
        if isinstance(step, str):
            info = next(field.type for part in _parts(info) for field in _fields(part) if field.encode_name == step)
    return info


def _parts(info: Any) -> Iterator[Any]:
    """A type, and what it wraps, lists or unites."""
    yield info
    inner = (getattr(info, name, None) for name in ("type", "item_type", "value_type"))
    for part in (*inner, *getattr(info, "types", ())):
        if part is not None:
            yield from _parts(part)


def _fields(info: Any) -> Any:
    return getattr(info, "fields", ())


def _known_keys(info: Any) -> list[str]:
    return [field.encode_name for part in _parts(info) for field in _fields(part)]


def _choices(info: Any) -> list[str]:
    return [f'"{value}"' for part in _parts(info) for value in getattr(part, "values", ())]


def _faults(config: Config) -> Iterator[tuple[str, int, str]]:
    """What the types cannot say: the kind of table, its index, and the cause."""
    for key in ("exclude", "ascii"):
        yield from (("", 0, cause) for cause in _bad_globs(key, getattr(config, key)))
    for kind in ("override", "pack", "constant", "fence", "budget"):
        for index, table in enumerate(getattr(config, kind)):
            yield from ((kind, index, cause) for cause in _bad_globs("files", table.files))
    for index, pack in enumerate(config.pack):
        if not pack.files:
            yield "pack", index, "`files` is missing"
        if not pack.id and pack.unit != "file":
            yield "pack", index, '`id` is missing; only `unit = "file"` needs none'
        yield from (("pack", index, cause) for cause in _bad_patterns("id", [pack.id]))
    for index, constant in enumerate(config.constant):
        yield from (("constant", index, cause) for cause in _constant_faults(constant))
    for index, fence in enumerate(config.fence):
        if bool(fence.forbid) == bool(fence.require):
            yield "fence", index, "give either `forbid` or `require`"
        causes = _bad_patterns("forbid" if fence.forbid else "require", [fence.forbid, fence.require])
        yield from (("fence", index, cause) for cause in causes)
    for index, budget in enumerate(config.budget):
        if not budget.lines and not budget.kb:
            yield "budget", index, "give `lines` or `kb`"


def _constant_faults(constant: ConstantTable) -> Iterator[str]:
    yield from _bad_patterns("mentions", [*constant.mentions], group="value")
    if not isinstance(source := constant.source, str):
        if bool(source.file) != bool(source.pattern) or bool(source.file) == bool(source.count):
            yield "key `source`: give either `count`, or `file` with `pattern`"
        yield from _bad_patterns("source.pattern", [source.pattern], group="value")
        yield from _bad_globs("source.count", source.count)


def _bad_patterns(key: str, patterns: list[str | None], group: str | None = None) -> Iterator[str]:
    for pattern in filter(None, patterns):
        if fault := Pattern(pattern).fault(group):
            yield f"key `{key}`: the pattern '{pattern}' {fault}"


def _bad_globs(key: str, globs: list[str] | None) -> Iterator[str]:
    if fault := Globs(globs or []).fault():
        yield f"key `{key}`: {fault}"
