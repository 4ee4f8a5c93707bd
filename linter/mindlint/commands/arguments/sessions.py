"""The commands of session memory."""

import argparse
import re

from mindlint.commands.arguments.common import Commands, Parser, add_format, add_project


def _session_number(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a session's number")
    return text


def _session(parser: Parser) -> None:
    parser.add_argument("--session", metavar="N", type=_session_number, required=True, help="there is no default")
    add_project(parser)


def _mind_check(parser: Parser) -> None:
    _session(parser)
    add_format(parser)
    parser.add_argument("--draft", metavar="FILE", help="check one block before it goes in; - is stdin")
    parser.add_argument("--closed", action="store_true", help="judge the session as closed")
    parser.add_argument("--audit", action="store_true", help="also run checks 10 to 17")


def _secrets_sweep(parser: Parser) -> None:
    _session(parser)
    add_format(parser)


def _mind_items(parser: Parser) -> None:
    _session(parser)
    add_format(parser, ("text", "json"))


def _with_draft(parser: Parser) -> None:
    _session(parser)
    parser.add_argument("--draft", metavar="FILE", required=True, help="the block to add; - is stdin")


COMMANDS: Commands = {
    "mind-new": ("start a session, with the previous one's open items", _session),
    "mind-pause": ("check a block, and write it with its pause marker", _with_draft),
    "mind-resume": ("audit a session, and print what a new window needs", _session),
    "mind-close": ("check a session as closed, and then close it", _session),
    "mind-items": ("list a session's open items", _mind_items),
    "mind-check": ("check one session's mind file", _mind_check),
    "mind-add": ("check a block and put it on top of the mind file", _with_draft),
    "mind-compact": ("compact old blocks until the mind file fits its budget", _session),
    "secrets-sweep": ("scan every file of one session for secrets", _secrets_sweep),
}
