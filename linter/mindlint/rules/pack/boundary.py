"""A file that a unit's boundary both allows and denies.

The agent must guess which line holds, and `mindlint scope` lets the change through. A line about part of a file, such
as "the rest of `a.py`", is no contradiction.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.boundary import boundary_of, contradictions
from mindlint.packs.progress import open_units
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack

_BOUNDARY = 'boundary = "Scope"'


@rule(
    level="warning",
    bad=pack(_BOUNDARY, "## T1 Cache\n\n**Scope**:\n\n- allow: `cache.py`\n- deny: `db.py`, `cache.py`\n"),
    good=pack(_BOUNDARY, "## T1 Cache\n\n**Scope**:\n\n- allow: `cache.py`\n- deny: `db.py`\n"),
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for reader, unit in open_units(db, file):
        if label := reader.table.boundary:
            for path, line in contradictions(db, boundary_of(unit, label)):
                message = f"the boundary of {unit.id} both allows and denies {path}"
                yield Finding(line.span, message, "drop it from one of the lines", key=f"{unit.id} {path}")
