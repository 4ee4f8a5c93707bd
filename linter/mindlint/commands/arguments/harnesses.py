"""The commands that speak to or of a harness."""

from mindlint.commands.arguments.common import Commands, Parser, add_format, add_project


def _context(parser: Parser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="where the agent works (default: the current folder)")
    parser.add_argument("--harness", metavar="NAME", help="such as claude-code or codex (default: all that are in use)")
    add_format(parser, ("text", "json"))
    add_project(parser)


COMMANDS: Commands = {
    "context": ("list what each agent loads when it works at a path", _context),
    "hook": ("check an agent's write or stop, given its harness's event on stdin", lambda parser: None),
}
