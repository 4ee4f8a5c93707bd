"""Front-matter keys and values that a harness does not take as they were meant."""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.harnesses.front_matter import Harness, Key
from mindlint.markdown.front_matter import entries
from mindlint.rules.base import Finding, Fix
from mindlint.syntax.values import Value
from mindlint.text.span import Edit
from mindlint.text.words import nfc, one_slip_apart

_BOOLEANS = ("true", "false", "yes", "no", "on", "off", "1", "0")
_SHORTEST_SLIP = 5


def key_faults(file: File, harness: Harness, mapping: Value) -> Iterator[Finding]:
    present = {key.text for key, _ in mapping.pairs or ()}
    for key, value in mapping.pairs or ():
        name = key.text or ""
        if spec := harness.keys.get(name):
            if fault := _value_fault(name, spec, value):
                span = value.span if value.span.end > value.span.start else key.span
                yield Finding(span, f"{fault}, for {harness.name}", spec.advice or None, key=name)
        elif (meant := harness.foreign.get(name) or _near_key(name, harness)) and meant not in present:
            present.add(meant)
            fix = Fix(f"Rename it to {meant}", [Edit(key.span, meant)])
            message = f"`{name}` means nothing to {harness.name}; its key is `{meant}`"
            yield Finding(key.span, message, fix=fix, severity="error" if harness.keys[meant].required else "warning")
    if missing := [f"`{name}`" for name, spec in harness.keys.items() if spec.required and name not in present]:
        message = f"the front matter has no {' and no '.join(missing)}, so {harness.if_broken}"
        yield Finding(file.source.line_span(1), message, key=" ".join(missing))


def _plain(key: str) -> str:
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def _near_key(name: str, harness: Harness) -> str | None:
    plain_name, letters = _plain(name), sorted(name)
    for known in harness.keys:
        plain_known = _plain(known)
        is_slip = len(name) >= _SHORTEST_SLIP and name != known + "s" and one_slip_apart(plain_name, plain_known)
        is_swap = letters == sorted(known) and one_slip_apart(name, known)
        if is_slip or plain_known in (plain_name, plain_name + "s") or (is_swap and len(name) > 3):
            return known
    return None


def _value_fault(name: str, spec: Key, value: Value) -> str | None:
    text = nfc(value.text).strip() if value.text is not None else None
    if text == "" or (text in ("null", "~") and not value.quoted):
        return f"`{name}` is empty, and is required" if spec.required else None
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


def cursor_faults(file: File) -> Iterator[Finding]:
    """Cursor does not read its front matter as YAML. Users report all of these; none is documented."""
    always, globs = entries(file).get("alwaysApply"), entries(file).get("globs")
    if always and always.value in ('"true"', "'true'"):
        fix = Fix("Take the quotes off", [Edit(always.value_span, "true")])
        yield Finding(always.value_span, "Cursor does not take a quoted `true` as true", fix=fix, severity="warning")
    if not globs or (always and always.value.startswith("true")) or not globs.value.strip("\"'[] "):
        return
    advice = "write the globs on the key's line, with commas between them and no quotes"
    if globs.value[0] == "\n":
        yield Finding(
            globs.key_span,
            "Cursor reads a list of globs as empty, so the rule matches nothing",
            advice,
            severity="warning",
        )
    elif globs.value[0] in "\"'" or globs.value.startswith(('["', "['")):
        bare = re.sub(r"""["']|^\[|\]$""", "", globs.value)
        unquote = Fix("Take the quotes off", [Edit(globs.value_span, bare)]) if "\n" not in bare else None
        message = "Cursor keeps the quotes as part of the glob, so the rule matches nothing"
        yield Finding(globs.value_span, message, advice, unquote, severity="warning")


def apply_to_faults(file: File, mapping: Value | None) -> Iterator[Finding]:
    entry = mapping.entry("applyTo") if mapping else None
    if not entry or entry[1].text in ("", "null", "~"):
        message = "with no `applyTo`, Copilot uses this file only when it is attached by hand"
        yield Finding(
            file.source.line_span(1), message, 'add `applyTo: "**"`, or narrower globs', key="", severity="warning"
        )
    elif entry[1].items is not None:
        advice = "write one quoted string, with commas between the globs"
        yield Finding(entry[0].span, "Copilot is reported to discard a list in `applyTo`", advice, severity="warning")


def path_glob_faults(mapping: Value) -> Iterator[Finding]:
    paths = mapping.get("paths")
    for glob in (paths.items or [paths]) if paths else ():
        if re.search(r"(?<!\\)\[[^\]]*$", (glob.text or "")[:1000]):
            yield Finding(
                glob.span, "this glob has a `[` that never closes, so it matches nothing", "write `\\[` for a bracket"
            )
