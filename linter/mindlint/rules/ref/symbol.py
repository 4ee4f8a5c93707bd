"""A function, type, method, constant or workspace package that has left the code.

The name is in a code span, in snake_case or camelCase. It was declared when it was written, and no code
has it now. A package's name is held against the manifests instead. A line that tells of the removal is
fine. The fix is offered where one change shows the rename, and is unsafe.
"""

from collections.abc import Iterator
from itertools import chain

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.packages import gone_packages
from mindlint.references.claims.symbols import gone_symbols
from mindlint.references.claims.verdict import makes_claims
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.ref._claims import findings

_PROJECT = {
    "HEAD:cart.py": "def add_item(cart): ...\n",
    "HEAD:CLAUDE.md": "Always go through `add_item()`.\n",
    "cart.py": "def add_line(cart): ...\n",
}


@rule(
    level="warning",
    bad={**_PROJECT, "CLAUDE.md": "Always go through `add_item()`.\n"},
    good={**_PROJECT, "CLAUDE.md": "Always go through `add_line()`.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    if makes_claims(db, file):
        packages = {verdict.span: verdict for verdict in gone_packages(db, file)}
        yield from findings(
            db, chain(packages.values(), (one for one in gone_symbols(db, file) if one.span not in packages))
        )
