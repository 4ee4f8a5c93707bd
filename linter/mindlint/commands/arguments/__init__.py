"""The command line. Its commands and flags are promised to stay."""

import argparse
import os
from functools import partial

import mindlint
from mindlint.commands.arguments import checking, harnesses, packs, sessions
from mindlint.commands.arguments.common import Parser
from mindlint.errors import UsageError
from mindlint.text.words import did_you_mean

# Asking the terminal for its width would import shutil, and three compression libraries with it.
_FIXED_WIDTH = partial(argparse.HelpFormatter, width=100)
_COMMANDS = checking.COMMANDS | sessions.COMMANDS | packs.COMMANDS | harnesses.COMMANDS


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
