"""The scripts and targets that a markdown file tells its reader to run."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.references.claims.script_files import RUNNERS
from mindlint.syntax.scripts import CODE_ENDINGS
from mindlint.syntax.shell import Word, commands, is_shell
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_PROGRAMS = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "deno", "turbo"), "npm"),
    **{name: name for name in ("composer", "make", "just", "task")},
}
_ANY_PROGRAM = lazy(rf"\b(?:{'|'.join(_PROGRAMS)}) ")
_RUN = ("run", "run-script", "task")
# What a package manager does itself, even where a script has that name.
_OWN_COMMANDS = {
    *("install", "i", "ci", "add", "remove", "update", "upgrade", "up", "exec", "dlx", "x", "create", "init", "link"),
    *("publish", "pack", "audit", "outdated", "why", "list", "ls", "dedupe", "prune", "rebuild", "patch", "deploy"),
    *("setup", "config", "version", "info", "licenses", "doctor", "fetch", "import", "env", "cache", "store", "docs"),
    *("validate", "require", "workspaces", "help"),
}
_CHOOSES_A_PLACE = (
    *("-C", "-F", "-f", "-d", "-t", "--filter", "--dir", "--cwd", "--prefix", "--workspace", "workspace"),
    *("--directory", "--file", "--justfile", "--taskfile", "--working-dir"),
)
_EVERY_PLACE = ("-r", "--recursive", "-ws", "--workspaces", "--if-present")
_SCRIPT_NAME = lazy(r"[A-Za-z_][\w:.-]*+(?<![:.-])")


class CommandMention(NamedTuple):
    start: int  # of the script's name
    end: int
    runner_index: int
    is_certain: int  # `npm run x` can only mean a script, where `yarn x` may mean a program
    is_placed: int  # a flag or a `cd` says where it runs

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def runner(self) -> str:
        return list(RUNNERS)[self.runner_index]


@fact(CommandMention)
def command_mentions(file: File) -> Iterator[CommandMention]:
    if not _ANY_PROGRAM.search(file.text):
        return
    document = file.document
    texts = [(code.inner_start, code.inner.of(file.text)) for code in document.inlines if code.kind == "code"]
    fences = (block for block in document.blocks if block.kind == "fence")
    texts += [(fence.base, fence.text) for fence in fences if not fence.info or is_shell(fence.info)]
    for base, text in sorted(texts):
        if _ANY_PROGRAM.search(text):
            has_moved = False
            for words in (command.words for command in commands(text, base) if command.words):
                has_moved |= words[0].text in ("cd", "pushd")
                if words[0].text in _PROGRAMS:
                    yield from _scripts_run(words[0].text, words[1:], has_moved)


def _scripts_run(program: str, arguments: list[Word], has_moved: bool) -> Iterator[CommandMention]:
    runner = _PROGRAMS[program]
    operands, is_placed = _operands(program, arguments)
    is_certain = True
    if runner in ("npm", "composer") and operands:
        first = operands[0].text
        if first in _RUN:
            operands = operands[1:]
            is_certain = program not in ("yarn", "bun")
        elif _is_own_command(program, first):
            return
        else:
            is_certain = program == "npm"
    for word in operands if runner == "make" else operands[:1]:
        if not _SCRIPT_NAME.fullmatch(word.text) or (program == "bun" and word.text.endswith(CODE_ENDINGS)):
            return
        where = is_placed or has_moved or program == "turbo"
        span = word.span_of(0, len(word.text))
        yield CommandMention(*span, list(RUNNERS).index(runner), is_certain or ":" in word.text, where)


def _is_own_command(program: str, word: str) -> bool:
    if program in ("npm", "deno"):
        return program == "deno" or word != "test"
    return word in _OWN_COMMANDS or (program == "bun" and word in ("test", "build"))


def _operands(program: str, arguments: list[Word]) -> tuple[list[Word], bool]:
    """The arguments that are no flags or variables, and whether a flag chooses the manifest."""
    operands, is_placed = [], False
    words = iter(arguments)
    for word in words:
        flag, has_value, _ = word.text.partition("=")
        if flag == "--":
            break
        if flag in _CHOOSES_A_PLACE or (flag, program) == ("-w", "npm"):
            is_placed = True
            if not has_value:
                next(words, None)
        elif flag in _EVERY_PLACE:
            is_placed = True
        elif not (flag.startswith("-") or has_value or flag.isdecimal()):
            operands.append(word)
    return operands, is_placed
