"""A package script, or a make, just or task target, that is gone.

A manifest had it when it was written, and none has it now. Commands are read from code spans and shell
fences. The fix is offered where one change shows the rename, and is unsafe.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.commands import gone_commands
from mindlint.references.claims.verdict import makes_claims
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.ref._claims import findings

_PROJECT = {
    "HEAD:Makefile": "seed-db:\n\tpsql -f seed.sql\n",
    "HEAD:CLAUDE.md": "Run `make seed-db` first.\n",
    "Makefile": "fill-db:\n\tpsql -f seed.sql\n",
}


@rule(
    level="warning",
    bad={**_PROJECT, "CLAUDE.md": "Run `make seed-db` first.\n"},
    good={**_PROJECT, "CLAUDE.md": "Run `make fill-db` first.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    if makes_claims(db, file):
        yield from findings(db, gone_commands(db, file))
