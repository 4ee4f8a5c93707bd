"""The commands that set up and follow packs."""

from mindlint.commands.arguments.common import Commands, Parser, add_format, add_project


def _init(parser: Parser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a plan, contract or folder (default: the agent files)"
    )
    parser.add_argument("--accept", action="store_true", help="switch on every proposal")
    parser.add_argument("--session", action="store_true", help="write the session kit instead")
    parser.add_argument("--lang", choices=("en", "vi"), default="en", help="the kit's language (default: en)")
    add_project(parser)


def _graph(parser: Parser) -> None:
    add_format(parser, ("text", "json", "mermaid"))
    parser.add_argument(
        "--no-overlap", action="store_true", help="keep units that may change one file out of one batch"
    )
    add_project(parser)


def _scope(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", help="a unit of a pack")
    parser.add_argument("--since", metavar="REF", default="HEAD", help="default: HEAD")
    parser.add_argument("--strict", action="store_true", help="fail on a file that the boundary does not name, too")
    add_project(parser)


COMMANDS: Commands = {
    "init": ("write a config that fits the repository, or the session kit", _init),
    "graph": ("print each pack's units in the order they can run", _graph),
    "scope": ("compare what has changed with a unit's boundary", _scope),
}
