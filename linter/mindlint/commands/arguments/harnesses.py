"""The commands that speak to or of a harness."""

from mindlint.commands.arguments.common import Commands

COMMANDS: Commands = {
    "hook": ("check an agent's write, given a Claude Code event on stdin", lambda parser: None),
}
