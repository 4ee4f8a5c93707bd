"""`mindlint rule`."""

from argparse import Namespace

from mindlint.commands.locating import open_snapshot, say
from mindlint.engine.selection import Selection
from mindlint.output.rule_page import rule_page


def run(options: Namespace) -> int:
    selection = Selection(open_snapshot(options), filter(None, [options.name]))
    if options.name in selection.names:
        rule = selection.rule(options.name)
        for line in rule_page(rule).split("\n"):
            (print if rule.bad else say)(line)  # a team's fence is in its own words
        return 0
    for name in selection.names:
        if not options.name or name.startswith(options.name.rstrip("/") + "/"):
            rule = selection.rule(name)
            say(f"{name:<24} {rule.level:<8} {rule.summary}")
    return 0
