"""Front-matter keys and values that a harness does not take as they were meant."""

import re
from collections.abc import Iterator

from mindlint.harnesses.skills import SPECIFICATION
from mindlint.harnesses.table import FrontMatter, Key
from mindlint.rules.base import Finding, Fix
from mindlint.scope.rule_globs import EVERY_FILE
from mindlint.syntax.values import Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit
from mindlint.text.words import nfc, one_slip_apart

_BOOLEANS = ("true", "false", "yes", "no", "on", "off", "1", "0")
_SHORTEST_SLIP = 5
_COPILOTS_TOOL = lazy(r"[\w.-]+(?:/[\w.*-]+)+")


def key_faults(schema: FrontMatter, mapping: Value) -> Iterator[Finding]:
    present = {key.text for key, _ in mapping.pairs or ()}
    for key, value in mapping.pairs or ():
        name = key.text or ""
        if spec := schema.keys.get(name):
            if finding := _value_finding(schema, spec, key, value):
                yield finding
        elif (meant := meant_key(name, schema)) and meant not in present and _would_count(schema, meant, value):
            present.add(meant)
            fix = Fix(f"Rename it to {meant}", [Edit(key.span, meant)])
            reader = "a skill's reader" if schema is SPECIFICATION else schema.reader
            message = f"`{name}` means nothing to {reader}; its key is `{meant}`"
            yield Finding(key.span, message, fix=fix, severity=None if schema.keys[meant].is_vital else "warning")


def _would_count(schema: FrontMatter, meant: str, value: Value) -> bool:
    """Whether the value would do something under the key that it may be meant for."""
    scoping, spec = schema.scoping, schema.keys[meant]
    if meant == "allowed-tools" and any(_COPILOTS_TOOL.fullmatch(tool.text or "") for tool in value.items or ()):
        return False  # one command is often written for several harnesses
    if scoping and meant == scoping.globs and scoping.without_globs == "always":
        return any(glob.text not in ("", *EVERY_FILE) for glob in value.items or [value])
    return value.text is not None or not (spec.usual or spec.choices)


def meant_key(name: str, schema: FrontMatter) -> str | None:
    """The key that an unknown one is a slip for, or is another harness's word for."""
    return None if name in schema.keys else dict(schema.foreign).get(name) or _near_key(name, schema)


def _plain(key: str) -> str:
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def _near_key(name: str, schema: FrontMatter) -> str | None:
    plain_name, letters = _plain(name), sorted(name)
    for known in schema.keys:
        plain_known = _plain(known)
        is_slip = len(name) >= _SHORTEST_SLIP and name != known + "s" and one_slip_apart(plain_name, plain_known)
        is_swap = letters == sorted(known) and one_slip_apart(name, known)
        if is_slip or plain_known in (plain_name, plain_name + "s") or (is_swap and len(name) > 3):
            return known
    return None


def _value_finding(schema: FrontMatter, spec: Key, key: Value, value: Value) -> Finding | None:
    name, text = key.text or "", nfc(value.text).strip() if value.text is not None else None
    if text == "" or (text in ("null", "~") and not value.quoted):
        fault, is_grave = f"`{name}` is empty, and is required" if spec.required else None, spec.is_vital
    else:
        fault, is_grave = _value_fault(name, spec, value, text), spec.is_enforced
    if not fault:
        return None
    span = value.span if value.span.end > value.span.start else key.span
    message = f"{fault}, for {schema.reader}"
    return Finding(span, message, spec.advice or None, key=name, severity=None if is_grave else "warning")


def _value_fault(name: str, spec: Key, value: Value, text: str | None) -> str | None:
    if spec.shape == "mapping":
        return None if value.pairs is not None else f"`{name}` must be a mapping"
    if text is None:
        return f"`{name}` must be one value, not a list or a mapping" if spec.shape != "any" else None
    if spec.shape == "boolean" and text.lower() not in _BOOLEANS:
        return f"`{name}` must be true or false"
    if spec.choices and text not in spec.choices and not (name == "effort" and text.isdecimal()):
        return f"`{name}` must be one of {', '.join(spec.choices)}"
    if near := next((usual for usual in spec.usual if one_slip_apart(text.lower(), usual)), None):
        return f"`{name}` is `{text}`, a slip for `{near}`"
    if spec.longest and len(text) > spec.longest:
        return f"`{name}` has {len(text):,} characters, and may have {spec.longest:,}"
    return f"`{text}` is not a valid `{name}`" if spec.forbidden and re.search(spec.forbidden, text) else None
