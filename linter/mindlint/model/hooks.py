"""The scripts that a settings file's hooks run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.model.file import File
from mindlint.model.path_text import is_elsewhere
from mindlint.syntax.json_tree import parse_json
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_VARIABLE = r"\$\{?(?:env:)?(?P<variable>CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)(?::-[^}]*)?\}?"
_SCRIPT = lazy(rf"(?:{_VARIABLE}[/\\]|(?:\./)?(?=\.claude[/\\]))(?P<path>.+)")
_SHELL_WORD = lazy(r"""(?:"[^"]*"|'[^']*'|\\ |[^\s;|&()<>"'])+|>+|[;|&(]+""")
_RUNNERS = lazy(
    r"(?:.*/)?(?:(?:ba|z|da)?sh|python[\d.]*|py|node|bun|deno|tsx|ts-node|ruby|perl|php|pwsh|powershell|"
    r"uvx?|npx|poetry|run|env|exec|source|\.|timeout|\d+)(?:\.exe)?|-.*|\w+=.*|Bypass|RemoteSigned"
)
_CHECKS_FIRST = lazy(r"(?:\[|\btest) +(?:! +)?-[efrsx] |Test-Path")


class HookScript(NamedTuple):
    span: Span
    path: str
    in_plugin: bool


def hook_scripts(file: File) -> Iterator[HookScript]:
    try:
        hooks = parse_json(file.text).get("hooks")
    except MalformedError:
        return  # the harness says so itself, and loudly
    pending = [hooks] if hooks else []
    while pending:
        value = pending.pop()
        pending += reversed(list(value.children()))
        if (command := value.get("command")) and command.text:
            yield from _scripts(file, command, value.get("args"))


def _scripts(file: File, command: Value, arguments: Value | None) -> Iterator[HookScript]:
    assert command.text
    if arguments:
        words = [(value, value.text) for value in (command, *arguments.children()) if value.text]
    elif _CHECKS_FIRST.search(command.text):
        return
    else:
        words = [(command, re.sub(r"""["']|\\(?= )""", "", word)) for word in _SHELL_WORD.findall(command.text)]
    is_program = True  # as opposed to a file that the program reads or writes
    for value, word in words:
        match = _SCRIPT.fullmatch(word)
        if match and is_program and not is_elsewhere(path := match["path"]):
            start = file.text.find(path, *value.span)
            span = Span(start, start + len(path)) if start >= 0 else value.span
            yield HookScript(span, path, match["variable"] == "CLAUDE_PLUGIN_ROOT")
        is_program = word[:1] in ";|&(" or (is_program and _RUNNERS.fullmatch(word) is not None)
