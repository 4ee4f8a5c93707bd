"""A password in a URL, or a random-looking value given to a key, token or password name.

Placeholders, hashes and UUIDs are no findings.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.secret._findings import secret_findings

_INVENTED = "MadeUp4Rk8Tz3Vq6"


@rule(
    bad={"CLAUDE.md": f"Database: postgres://app:{_INVENTED}@db.internal/app\n"},
    good={"CLAUDE.md": "Database: postgres://app:${DB_PASSWORD}@db.internal/app\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    return secret_findings(file, db, "password")
