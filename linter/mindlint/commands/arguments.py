"""The command line. Its commands and flags are promised to stay."""

import argparse
import os
import re
from collections.abc import Callable
from functools import partial

import mindlint
from mindlint.errors import UsageError
from mindlint.text.words import did_you_mean

FORMATS = ("text", "concise", "json", "sarif", "github", "gitlab")
Parser = argparse.ArgumentParser
# Asking the terminal for its width would import shutil, and three compression libraries with it.
_FIXED_WIDTH = partial(argparse.HelpFormatter, width=100)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _session_number(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a session's number")
    return text


def _project(parser: Parser) -> None:
    parser.add_argument("--root", metavar="PATH", help="the project's root (default: found from the current folder)")
    parser.add_argument("--config", metavar="FILE", help="read this config instead of the root's")


def _format(parser: Parser, choices: tuple[str, ...] = FORMATS) -> None:
    parser.add_argument("--format", choices=choices, default="text", help="default: text")


def _session(parser: Parser) -> None:
    parser.add_argument("--session", metavar="N", type=_session_number, required=True, help="there is no default")
    _project(parser)


def _files(parser: Parser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders (default: the project)")
    parser.add_argument("--all", action="store_true", help="all markdown, not only agent files")
    _project(parser)


def _check(parser: Parser) -> None:
    _files(parser)
    _format(parser)
    for flag, text in (("--select", "run only these"), ("--ignore", "don't run these")):
        parser.add_argument(
            flag, metavar="RULES", type=_names, action="extend", default=[], help=f"{text} rules or families"
        )
    parser.add_argument("--strict", action="store_true", help="exit 1 on warnings too")
    parser.add_argument("--unsafe-fixes", action="store_true", help="with --fix or --diff: also those that need review")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write-baseline", action="store_true", help="accept today's findings")
    mode.add_argument("--diff", action="store_true", help="show what --fix would change, and write nothing")
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes")
    parser.add_argument("--statistics", action="store_true", help="count the findings of each rule")
    parser.add_argument("--stdin-filename", metavar="NAME", help="check stdin as if it were this file")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def _mind_check(parser: Parser) -> None:
    _session(parser)
    _format(parser)
    parser.add_argument("--draft", metavar="FILE", help="check one block before it goes in; - is stdin")
    parser.add_argument("--closed", action="store_true", help="judge the session as closed")
    parser.add_argument("--audit", action="store_true", help="also run checks 10 to 14")


def _secrets_sweep(parser: Parser) -> None:
    _session(parser)
    _format(parser)


def _mind_add(parser: Parser) -> None:
    _session(parser)
    parser.add_argument("--draft", metavar="FILE", required=True, help="the block to add; - is stdin")


def _init(parser: Parser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="where to look for packs (default: the agent files)")
    parser.add_argument("--session", action="store_true", help="write the session kit instead")
    parser.add_argument("--lang", choices=("en", "vi"), default="en", help="the kit's language (default: en)")
    _project(parser)


def _rule(parser: Parser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a rule or a family")
    _project(parser)


def _graph(parser: Parser) -> None:
    _format(parser, ("text", "json", "mermaid"))
    _project(parser)


def _scope(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", help="a unit of a pack")
    parser.add_argument("--since", metavar="REF", default="HEAD", help="default: HEAD")
    _project(parser)


def _server(parser: Parser) -> None:
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # some clients always pass it


_COMMANDS: dict[str, tuple[str, Callable[[Parser], None]]] = {
    "check": ("lint the project, or some files (the default command)", _check),
    "files": ("list what would be checked, with each file's role", _files),
    "rule": ("list the rules, or explain one", _rule),
    "init": ("write a config that fits the repository, or the session kit", _init),
    "mind-check": ("check one session's mind file", _mind_check),
    "secrets-sweep": ("scan every file of one session for secrets", _secrets_sweep),
    "mind-new": ("create a session's mind file", _session),
    "mind-add": ("check a block and put it on top of the mind file", _mind_add),
    "mind-compact": ("compact old blocks until the mind file fits its budget", _session),
    "graph": ("print each pack's units in the order they can run", _graph),
    "scope": ("compare what has changed with a unit's boundary", _scope),
    "hook": ("check an agent's write, given a Claude Code event on stdin", lambda parser: None),
    "server": ("run the language server on stdio", _server),
}


def parse(arguments: list[str]) -> argparse.Namespace:
    first = arguments[0] if arguments else "--"
    if first not in (*_COMMANDS, "-h", "--help", "-V", "--version"):
        if not first.startswith("-") and not os.path.exists(first):
            raise UsageError(f"`{first}` is neither a command nor a path{did_you_mean(first, _COMMANDS)}")
        arguments = ["check", *arguments]
    if arguments[0] in _COMMANDS:  # building all the parsers would cost every run a few milliseconds
        description, add_arguments = _COMMANDS[arguments[0]]
        parser = Parser(
            prog=f"mindlint {arguments[0]}", description=description, allow_abbrev=False, formatter_class=_FIXED_WIDTH
        )
        add_arguments(parser)
        return parser.parse_intermixed_args(arguments[1:], argparse.Namespace(command=arguments[0]))
    parser = Parser(prog="mindlint", description=mindlint.__doc__)
    parser.add_argument("-V", "--version", action="version", version=f"mindlint {mindlint.__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (description, _) in _COMMANDS.items():
        commands.add_parser(name, help=description)
    return parser.parse_args(arguments)
