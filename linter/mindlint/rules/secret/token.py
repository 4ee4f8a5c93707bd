"""A provider's key.

Agents copy keys from a debugging session into their notes, and the notes get committed. Keys are found in
code fences too. In a session folder any `sk-` word with a digit counts, because an old block can never be
changed. The fix is a mask: safe in a session folder, unsafe elsewhere.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.secret._findings import secret_findings

_INVENTED = "MadeUp7Qw2Zk9Rv4" + "NeverIssued8Jd3Lp6Tn"


@rule(
    bad={"CLAUDE.md": f"Push with ghp_{_INVENTED}.\n"},
    good={"CLAUDE.md": "Push with the token in `$GH_TOKEN`.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    return secret_findings(file, db, "token")
