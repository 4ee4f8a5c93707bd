"""docs/harnesses.md, made from the harnesses' tables."""

from mindlint.harnesses.registry import harnesses
from mindlint.scope.cuts import amount_in_words

_OPENING = """\
# Harnesses

<!-- Generated from linter/mindlint/harnesses/tables by `make docs`. -->

A harness is the program that runs an agent and chooses what it reads. `mindlint context` shows what each harness in use
loads when its agent works on a file:

<!-- example: two-harnesses -->
```console
$ mindlint context api/main.py
Claude Code (claude-code): 4 files, 154 bytes
  start  65  CLAUDE.md  (always)
  start  22  docs/style.md  (imported by CLAUDE.md)
  path   49  .claude/rules/api.md  (its `paths` has api/**)
  path   18  api/CLAUDE.md  (for work in api/)

Codex (codex): 1 file, 67 bytes
  start  67  AGENTS.md  (always)
```

The files are in loading order, with their sizes in bytes. A `start` file loads when a session starts at the root, and a
`path` file once the agent works there. Where a size limit cuts a file, the next line says where.

Skills, commands and agents load on request, so they are not listed. Nor are the files in your home folder.

| Argument | Does |
|---|---|
| `PATH` | a file, or a folder for all the files in it; by default the current folder |
| `--harness NAME` | shows only this harness, in use or not |
| `--format json` | prints `{"harnesses": [{"name", "files": [{"path", "bytes", "when", "why", "cut"}]}]}`; `cut` is null or `{"line", "message"}` |

The rest of this page is what mindlint knows of each harness. That decides [which files are checked](scope.md), and what
the `agent/*` rules report. A path in a table may start at the root or in any folder, as in a monorepo. The sources were
read as stored copies, which may be older than the date given.
"""
_STARTS = {"file": "the importing file's folder", "project": "the project's folder"}
_MEASURED = {
    "file": "",
    "body": " after the front matter",
    "visible": ", less front matter and comments",
    "chain": " for all from the root down",
    "description": " of the description",
}


def harness_page():
    """The harnesses that the hook speaks to come first, as most is known of them."""
    tables = sorted(harnesses().values(), key=lambda harness: not harness.hooks)
    return _OPENING + "".join(map(_section, tables))


def _code(words, between=", "):
    return between.join(f"`{word}`" for word in words)


def _section(harness):
    lines = [
        f"## {harness.title}",
        "",
        f"`--harness {harness.name}`. It is in use where the root has {_code(harness.signs, ' or ')}.",
        "",
        "| Files | Kind | Load | Limits |",
        "|---|---|---|---|",
        *(f"| `{place.glob}` | {place.kind} | {_loads(place)} | {_limits(place)} |" for place in harness.places),
        "",
        *(f"- {fact}" for fact in _facts(harness)),
    ]
    return "\n" + "\n".join(lines) + "\n"


def _loads(place):
    scoping = place.front_matter and place.front_matter.scoping
    if place.kind not in ("instructions", "rule"):
        parts = ["on request"]
    elif scoping:
        parts = [f"by {_code(filter(None, [scoping.mode, scoping.globs]), ' and ')}"]
    else:
        parts = ["always"]
    if place.nested:
        parts.append("also from subfolders")
    if place.one_level:
        parts.append("one folder deep")
    if place.imports:
        parts.append("with imports")
    if place.beside:
        parts.append(f"beside {_code(place.beside, ' or ')}")
    if place.unless:
        parts.append(f"unless there is {_code(place.unless, ' or ')}")
    if setting := place.more_names or place.fallback_names:
        parts.append(f"also by the names in `{setting.key}`")
    return "; ".join(parts)


def _limits(place):
    return "; ".join(
        amount_in_words(limit) + _MEASURED[limit.of] + (f", or `{limit.setting.key}`" if limit.setting else "")
        for limit in place.limits
    )


def _facts(harness):
    if imports := harness.imports:
        if imports.start in _STARTS:
            spaces = " A backslash escapes a space." if imports.escapes_spaces else ""
            yield f"Imports: `{imports.syntax}`, from {_STARTS[imports.start]}, to a depth of {imports.hops}.{spaces}"
        else:
            yield f"Imports: `{imports.syntax}`. The details are not documented, so a missing file is only a warning."
    if harness.more_files:
        yield f"It also loads the files in its setting `{harness.more_files.key}`."
    if harness.excluded_files:
        yield f"It leaves out the files in its setting `{harness.excluded_files.key}`."
    if harness.configs:
        yield "Config: " + ", ".join(f"`{config.glob}` ({config.syntax})" for config in harness.configs) + "."
    if harness.hooks:
        yield f"Events that [the hook](hooks.md) answers: {_code(harness.hooks.moments)}."
    yield from _keys(harness)
    yield f"Checked on {harness.checked} against " + ", ".join(map(_source_link, harness.sources)) + "."


def _source_link(url):
    return f"[{url.rstrip('/').rpartition('/')[2]}]({url})"


def _keys(harness):
    """One line for each kind of front matter. The specification's is given once, with the shared folder."""
    by_kind = {}
    for place in harness.places:
        if place.front_matter and (place.front_matter.reader == harness.title or harness.name == "agents"):
            by_kind.setdefault(place.kind, place.front_matter)
    for kind, schema in by_kind.items():
        keys = (f"`{name}`{_values(key)}" for name, key in schema.keys.items())
        yield f"Front matter of each {kind}: {', '.join(keys)}."


def _values(key):
    notes = [*(["required"] if key.required else []), *key.choices]
    return f" ({', '.join(notes)})" if notes else ""
