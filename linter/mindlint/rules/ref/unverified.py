"""A doubt: a path, name, command or number that the project does not bear out.

Nothing proves it false, but its author can tell at a glance. So it is shown on lines that are not
committed, or new `--since` a commit, and on all lines with `--doubts`. It changes no exit code, and never
enters the baseline.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.doubts import doubts
from mindlint.references.claims.verdict import makes_claims
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.ref._claims import findings

_PROJECT = {"HEAD:package.json": '{"scripts": {"test:unit": "vitest"}}\n'}
_PROJECT["package.json"] = _PROJECT["HEAD:package.json"]


@rule(
    level="info",
    bad={**_PROJECT, "CLAUDE.md": "Run `npm run unit` first.\n"},
    good={**_PROJECT, "CLAUDE.md": "Run `npm run test:unit` first.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    if makes_claims(db, file):
        yield from findings(db, doubts(db, file))
