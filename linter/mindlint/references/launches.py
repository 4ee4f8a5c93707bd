"""The files of the project that a hook or an MCP server needs in order to start."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.harnesses.registry import harnesses
from mindlint.references.config_paths import ConfigPath, config_path
from mindlint.syntax.scripts import CODE_ENDINGS, POSIX_SHELL, SHELL_ENDINGS
from mindlint.syntax.shell import commands
from mindlint.syntax.values import Value
from mindlint.text.lazy import lazy

# The keys under which an entry gives its command, and whether that one runs on Linux or macOS.
_COMMAND_KEYS = {
    **dict.fromkeys(("command", "exec", "bash", "linux", "osx"), True),
    **dict.fromkeys(("powershell", "windows", "commandWindows", "command_windows"), False),
}
_ANCHOR = lazy(
    r"(?:\$\{?(?:env:)?(?P<variable>\w+)(?::-[^}]*)?\}?|%(?P<windows>\w+)%"
    r"|(?P<git>(?:\$\(|`)git rev-parse --show-toplevel(?: 2>[^)`]*)?[)`]))(?:[/\\]|\$\{/\}|$)"
)
_PROGRAM = r"(?i)(?:.*[/\\])?(?:{})(?:\.exe)?"
_INTERPRETER = lazy(
    _PROGRAM.format(rf"{POSIX_SHELL}|python[\d.]*|py|node|ruby|perl|php|tsx|ts-node|pwsh|powershell|source|\.")
)
_SHELL = lazy(_PROGRAM.format(POSIX_SHELL))
# These take a package's name where an interpreter takes a script.
_LAUNCHER = lazy(_PROGRAM.format("uv|poetry|npx|pnpm|yarn|bunx?|deno|go|dotnet|java"))
_PACKAGE = lazy(r"[^/]+(?<!\.py)|[\w-]+\.[a-z]+/.*")  # `chart.js`, or a Go module
_WRAPPER = lazy(_PROGRAM.format(r"env|exec|nohup|nice|timeout|[0-9]+[sm]?|\w+=.*"))  # the number is a time limit
# These name a file to test for it or to make it, so its absence is provided for.
_FILE_TOOL = lazy(_PROGRAM.format(r"cat|echo|cp|mv|rm|tee|touch|test|\[+|Test-Path|command|ls"))
_FOLDER_FLAGS = ("--directory", "--cwd", "--dir", "-C")
# After one of these, the code is inline, in a module, or in a folder that is not followed here.
_OTHER_CODE = lazy(r"-(?:l?c|[mepF]|Command)|--(?:eval|filter|prefix|workspace)(?:=.*)?|--(?:directory|cwd|dir)=.*")
_WINDOWS_ENDINGS = (".ps1", ".cmd", ".bat", ".exe")
_SCRIPT_ENDINGS = (*SHELL_ENDINGS, *CODE_ENDINGS, ".php", ".go", ".jar", ".csproj")
_SUBSHELL_CD = lazy(r"\(\s*cd\s")

Use = Literal["program", "script", "folder"]  # a program is run by its path, which takes the executable bit


class StartFolders(NamedTuple):
    """The folders that an entry's paths start from. Each is None where it is not in this repository."""

    project: str | None  # a plugin runs in its users' projects
    plugin: str | None


class Need(NamedTuple):
    reference: ConfigPath
    use: Use


class _Word(NamedTuple):
    text: str
    value: Value


def is_switched_off(entry: Value) -> bool:
    enabled, disabled = entry.get("enabled"), entry.get("disabled")
    return bool((enabled and enabled.boolean is False) or (disabled and disabled.boolean))


def needs_of(file: File, entry: Value, home: StartFolders, *, has_shell: bool) -> Iterator[Need]:
    """The working folder and the scripts of one entry of a file. Only a hook without `args` is given to a shell."""
    if is_switched_off(entry):
        return
    arguments, shell = entry.get("args"), entry.get("shell")
    for key, is_posix in _COMMAND_KEYS.items():
        if not (command := entry.get(key)):
            continue
        launch = _Launch(file, home, is_posix=is_posix and not (shell and shell.text == "powershell"))
        if (folder := entry.get("cwd") or entry.get("working_directory")) and folder.string:
            launch.enter(_Word(folder.string, folder))
        if command.string and has_shell and not arguments:
            launch.run_shell(command)
        else:
            values = [*(command.items or [command]), *(arguments.children() if arguments else ())]
            launch.run([_Word(value.text, value) for value in values if value.text])
        yield from launch.needed.values()


def _may_be_a_script(word: str, *, is_first: bool) -> bool:
    """By its extension. What a shell is given first needs none, if it is a path."""
    return word.endswith(_SCRIPT_ENDINGS) or (is_first and "/" in word)


class _Launch:
    """Follows one command line, and notes the paths that it cannot do without."""

    def __init__(self, file: File, home: StartFolders, *, is_posix: bool) -> None:
        self._file, self._home, self._is_posix = file, home, is_posix
        self._folder = home.project
        self._optional: set[str] = set()
        self._made_executable: set[str] = set()
        self.needed: dict[str, Need] = {}

    def run_shell(self, value: Value) -> None:
        has_subshell = _SUBSHELL_CD.search(value.text or "") is not None
        for command in commands(value.text or ""):
            words = [_Word(word.text, value) for word in command.words]
            if words[:1] and words[0].text == "git":  # in `cd $(git rev-parse ...)`, it ran before the `cd`
                continue
            if has_subshell and command.operator != "&&" and self._folder != self._home.project:
                self._folder = None  # the subshell may have ended
            self._optional |= self._paths([_Word(word.text, value) for word in command.outputs])
            if words[:1] and words[0].text.lower() in ("cd", "pushd", "set-location"):
                self.enter(words[1] if words[1:] else _Word("~", value), is_needed=False)
            else:
                self.run(words)

    def enter(self, word: _Word, *, is_needed: bool = True) -> None:
        folder = self._locate(word)
        self._folder = folder.path if folder else None
        if is_needed:
            self._need(folder, "folder")

    def run(self, words: list[_Word]) -> None:
        first = next((index for index, word in enumerate(words) if not _WRAPPER.fullmatch(word.text)), None)
        if first is None:
            return
        program, *arguments = words[first:]
        if program.text == "chmod":
            self._made_executable |= self._paths(arguments)
        elif _FILE_TOOL.fullmatch(program.text):
            self._optional |= self._paths(arguments)
        else:
            self._need_program(program)
            self._need_scripts(program.text, arguments)

    def _need_program(self, program: _Word) -> None:
        if "/" in program.text.replace("\\", "/") and (found := self._locate(program)):
            needs_bit = self._is_posix and not found.path.lower().endswith(_WINDOWS_ENDINGS)
            self._need(found, "program" if needs_bit and found.path not in self._made_executable else "script")

    def _need_scripts(self, program: str, arguments: list[_Word]) -> None:
        """Any script that starts at a variable, and the first one that is handed to an interpreter."""
        outer_folder, is_launcher = self._folder, _LAUNCHER.fullmatch(program) is not None
        awaits_script = is_launcher or _INTERPRETER.fullmatch(program) is not None
        is_shell = _SHELL.fullmatch(program) is not None
        for before, word in zip(["", *(word.text for word in arguments)], arguments, strict=False):
            if is_launcher and before in _FOLDER_FLAGS:
                self.enter(word)
            elif _OTHER_CODE.fullmatch(word.text):
                awaits_script = False
            elif _may_be_a_script(word.text, is_first=is_shell and not before) and (found := self._locate(word)):
                may_be_package = is_launcher and _PACKAGE.fullmatch(word.text)
                if _ANCHOR.match(word.text) or (awaits_script and not may_be_package):
                    self._need(found, "script")
                awaits_script = False
        self._folder = outer_folder

    def _need(self, found: ConfigPath | None, use: Use) -> None:
        if found and found.path and found.path not in self._optional:
            self.needed.setdefault(found.path, Need(found, use))

    def _paths(self, words: list[_Word]) -> set[str]:
        return {found.path for word in words if (found := self._locate(word))}

    def _locate(self, word: _Word) -> ConfigPath | None:
        if anchor := _ANCHOR.match(word.text):
            start = self._folder_of(anchor["variable"] or anchor["windows"])
            return config_path(self._file, word.value, word.text[anchor.end() :], start)
        # Some harnesses let a server's `command` hold its arguments too.
        return None if " " in word.text else config_path(self._file, word.value, word.text, self._folder)

    def _folder_of(self, variable: str | None) -> str | None:
        """Harnesses set one another's variables, so each counts everywhere. None stands for git's top folder."""
        tables = harnesses().values()
        if variable is None or any(variable in table.project_variables for table in tables):
            return self._home.project
        return self._home.plugin if any(variable in table.plugin_variables for table in tables) else None
