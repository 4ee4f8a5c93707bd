"""The scripts that a settings file's hooks run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.markdown.path_text import is_elsewhere
from mindlint.syntax.json_tree import parse_json
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_VARIABLE = r"\$\{?(?:env:)?(?P<variable>CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)(?::-[^}]*)?\}?"
_SCRIPT = lazy(rf"(?:{_VARIABLE}[/\\]|(?:\./)?(?=\.claude[/\\]))(?P<path>.+)")
_SHELL_WORD = lazy(r"""(?:"[^"]*"|'[^']*'|\\ |[^\s;|&()<>"'])+|>+|[;|&(\n]+""")
_RUNNERS = lazy(r"(?:.*/)?(?:(?:ba|z)?sh|python[\d.]*|node|ruby|env|exec|source|\.)|\w+=.*")
_SCRIPT_ENDINGS = (".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".ps1", ".cmd", ".bat", ".rb", ".go")
_PLAIN_COMMAND = lazy(r"(?:.*/)?(?:cat|echo|cp|mv|rm|tee|touch|test|\[+|Test-Path)")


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


def _words(command: str) -> list[str]:
    """What follows `-c` is a command of its own."""
    words: list[str] = []
    for word in _SHELL_WORD.findall(command):
        is_command = words[-1:] in (["-c"], ["-lc"], ["-Command"]) and word[0] == word[-1] in "\"'"
        words += [";", *_SHELL_WORD.findall(word[1:-1])] if is_command else [word]
    return [re.sub(r"""["']|\\(?= )""", "", word) for word in words]


def _scripts(file: File, command: Value, arguments: Value | None) -> Iterator[HookScript]:
    """A script is in the program's place or has a script's ending. One that the command first tests for is optional."""
    if arguments:
        words = [(value, value.text) for value in (command, *arguments.children()) if value.text]
    else:
        words = [(command, word) for word in _words(command.text or "")]
    is_program, is_plain, only_named = True, False, set()
    for value, word in words:
        match = _SCRIPT.fullmatch(word)
        if match and is_plain:
            only_named.add(match["path"])
        elif match and (is_program or word.endswith(_SCRIPT_ENDINGS)) and not is_elsewhere(path := match["path"]):
            start = file.text.find(path, *value.span)
            span = Span(start, start + len(path)) if start >= 0 else value.span
            yield from [HookScript(span, path, match["variable"] == "CLAUDE_PLUGIN_ROOT")] * (path not in only_named)
        starts_anew = word[:1] in ";|&(\n" or word in ("if", "then")
        is_plain = not starts_anew and (is_plain or word[0] == ">" or _PLAIN_COMMAND.fullmatch(word) is not None)
        is_program = starts_anew or (is_program and _RUNNERS.fullmatch(word) is not None)
