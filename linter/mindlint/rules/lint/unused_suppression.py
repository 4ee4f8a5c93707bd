"""A suppression comment that suppresses nothing.

It would hide the next real finding in its place. It is reported only if its rule ran.
"""

from mindlint.rules.base import Rule

_COMMENT = "<!-- mindlint: disable-next-line ref/link -->\n"

check = Rule(
    run=None,
    level="warning",
    bad={"CLAUDE.md": _COMMENT + "No link here.\n"},
    good={"CLAUDE.md": _COMMENT + "[The report](build/report.html)\n"},
)
