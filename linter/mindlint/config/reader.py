"""From a config file's text to checked tables, or to one error that names the line, the key and the cause."""

import re
from typing import Any

import msgspec

from mindlint.config.faults import ConfigFault, KeyPath, type_faults, value_faults
from mindlint.config.tables import PackTable, TopTable
from mindlint.errors import StateError
from mindlint.syntax.toml_tree import load_toml, parse_toml
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.source import line_number
from mindlint.text.words import data_text

_ASSIGNMENT = lazy(r"""\s*("[^"]*"|'[^']*'|[^\s=#]+)\s*=\s*(.*)""")
_BARE_KEY = lazy(r"[\w-]+", re.ASCII)


def read_config(path: str, text: str) -> TopTable:
    """Raises `StateError` for the first fault."""
    try:
        document: Any = load_toml(text)
    except MalformedError as error:
        raise _syntax_error(path, text, error) from None
    for key in _top_keys(path):
        document = document.get(key, {}) if isinstance(document, dict) else {}
    if isinstance(document, dict) and isinstance(document.get("pack"), list):
        document["pack"] = [_with_preset(table) for table in document["pack"]]
    try:
        config = msgspec.convert(document, TopTable)
    except msgspec.ValidationError as error:
        raise config_error(path, text, next(type_faults(document), ConfigFault((), str(error)))) from None
    if fault := next(value_faults(config), None):
        raise config_error(path, text, fault)
    return config


def preset_pack(name: str) -> PackTable:
    return msgspec.convert(_with_preset({"preset": name}), PackTable)


def _with_preset(table: Any) -> Any:
    if isinstance(table, dict) and table.get("preset") == "spec-kit":
        return load_toml(data_text("presets/spec-kit.toml")) | table
    return table


def _top_keys(path: str) -> tuple[str, ...]:
    return ("tool", "mindlint") if path.endswith("pyproject.toml") else ()


def config_error(path: str, text: str, fault: ConfigFault) -> StateError:
    """Its message is such as ``[[fence]] "no-xhigh", key `in`: ...``."""
    keys, parts = fault.keys, []
    if len(keys) > 1 and isinstance(keys[1], int) and keys[0] not in ("exclude", "ascii"):
        name = _written_at(path, text, (*keys[:2], "name"))[1]
        parts.append(f'[[{keys[0]}]] "{name.text}"' if name and name.text else f"[[{keys[0]}]] number {keys[1] + 1}")
        keys = keys[2:]
    if names := [key if _BARE_KEY.fullmatch(key) else f'"{key}"' for key in keys if isinstance(key, str)]:
        parts.append(f"key `{'.'.join(names)}`")
    cause = f"{', '.join(parts)}: {fault.cause}" if parts else fault.cause
    return StateError(path, cause, line_of(path, text, fault.keys))


def line_of(path: str, text: str, keys: KeyPath) -> int:
    """The line of a key or of a list's item. For one that is not written, that of the nearest table around it."""
    return line_number(text, _written_at(path, text, keys)[0])


def _written_at(path: str, text: str, keys: KeyPath) -> tuple[int, Value | None]:
    """The offset of the last of these keys that is written, and the value if all are."""
    try:
        offset, value = 0, parse_toml(text)
    except MalformedError as error:  # valid, but nested too deeply
        return error.offset, None
    for key in (*_top_keys(path), *keys):
        if not (inner := value.get(str(key))):
            return offset, None
        entry = value.entry(str(key))
        offset, value = (entry[0] if entry else inner).span.start, inner
    return offset, value


def _syntax_error(path: str, text: str, error: MalformedError) -> StateError:
    line = line_number(text, error.offset)
    cause = f"not valid TOML: {error.cause}"
    if assignment := _ASSIGNMENT.match(text.split("\n")[line - 1]):
        key, value = assignment.groups()
        cause = f"key `{key}`: {cause}{_quoting_advice(key, value)}"
    return StateError(path, cause, line)


def _quoting_advice(key: str, value: str) -> str:
    if key[0] not in "\"'" and not _BARE_KEY.fullmatch(key.replace(".", "")):
        return f'; put the key in quotes: "{key}"'
    if re.search(r'"[^"]*\\[^"\\nt]', value):
        return "; put text with a backslash in single quotes"
    if re.match(r"(?!true|false)[^\W\d]", value):
        return "; write true or false" if value.startswith(("True", "False")) else "; put the value in quotes"
    return ""
