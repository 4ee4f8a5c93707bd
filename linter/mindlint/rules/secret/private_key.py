"""A PEM or OpenSSH private key with a body.

The opening line alone, as prose about keys quotes it, is no finding.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.secret._findings import secret_findings

_LABEL = "RSA PRIVATE KEY"
_INVENTED = "MadeUp7Qw2Zk9Rv4NeverIssued8Jd3Lp6Tn" + "B5hGc1Yf0XmKa4Wo7Ue2Si9Vr3Dz"


@rule(
    bad={"CLAUDE.md": f"-----BEGIN {_LABEL}-----\n{_INVENTED}\n-----END {_LABEL}-----\n"},
    good={"CLAUDE.md": f"The file opens with `-----BEGIN {_LABEL}-----`.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    return secret_findings(file, db, "private-key")
