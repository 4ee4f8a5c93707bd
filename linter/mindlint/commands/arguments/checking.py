"""The commands that check a project."""

import argparse

from mindlint.commands.arguments.common import Commands, Parser, add_format, add_project


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _files(parser: Parser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders (default: the project)")
    parser.add_argument("--all", action="store_true", help="all markdown, not only agent files")
    add_project(parser)


def _check(parser: Parser) -> None:
    _files(parser)
    add_format(parser)
    for flag, text in (("--select", "run only these"), ("--ignore", "don't run these")):
        parser.add_argument(
            flag, metavar="RULES", type=_names, action="extend", default=[], help=f"{text} rules or families"
        )
    parser.add_argument(
        "--exclude", metavar="GLOB", type=_names, action="extend", default=[], help="leave out these files too"
    )
    parser.add_argument("--since", metavar="REF", help="report only what is new since the merge base with REF")
    parser.add_argument("--doubts", action="store_true", help="show doubts on all lines, not only on new ones")
    parser.add_argument("--no-baseline", action="store_true", help="report the findings in the baseline too")
    parser.add_argument("--exit-zero", action="store_true", help="exit 0 whatever is found")
    parser.add_argument("-o", "--output-file", metavar="PATH", help="write the report here, and print it as text")
    parser.add_argument("--strict", action="store_true", help="exit 1 on warnings too")
    parser.add_argument("--unsafe-fixes", action="store_true", help="with --fix or --diff: also those that need review")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write-baseline", action="store_true", help="accept today's findings")
    mode.add_argument("--diff", action="store_true", help="show what --fix would change, and write nothing")
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes")
    parser.add_argument("--statistics", action="store_true", help="count the findings of each rule")
    parser.add_argument("--stdin-filename", metavar="NAME", help="check stdin as if it were this file")
    parser.add_argument("--watch", action="store_true", help="check again whenever a file changes")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def _mentions(parser: Parser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders of the code")
    parser.add_argument(
        "--since", metavar="REF", help="the files and symbols that changed since the merge base with REF"
    )
    add_format(parser, ("text", "json"))
    add_project(parser)


def _rule(parser: Parser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a rule or a family")
    add_project(parser)


def _server(parser: Parser) -> None:
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # some clients always pass it


COMMANDS: Commands = {
    "check": ("lint the project, or some files (the default command)", _check),
    "files": ("list what would be checked, with each file's role", _files),
    "mentions": ("list the lines of agent files that speak of some code", _mentions),
    "rule": ("list the rules, or explain one", _rule),
    "server": ("run the language server on stdio", _server),
}
