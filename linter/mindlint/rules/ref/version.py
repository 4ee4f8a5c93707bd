"""A version that the manifest has moved on from.

`Go 1.24`, `Zod 3` or the project's own version matched the nearest manifest when it was written, and does
not now. A floor such as `pnpm 9.5+` is fine for as long as it holds. The fix gives today's number, and is
unsafe.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.verdict import makes_claims
from mindlint.references.claims.versions import stale_versions
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.ref._claims import findings

_PROJECT = {
    "HEAD:go.mod": "module shop\n\ngo 1.24.1\n",
    "HEAD:CLAUDE.md": "We use Go 1.24.\n",
    "go.mod": "module shop\n\ngo 1.25.0\n",
}


@rule(
    level="warning",
    bad={**_PROJECT, "CLAUDE.md": "We use Go 1.24.\n"},
    good={**_PROJECT, "CLAUDE.md": "We use Go 1.25.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    if makes_claims(db, file):
        yield from findings(db, (verdict for verdict in stale_versions(db, file) if not verdict.is_doubt))
