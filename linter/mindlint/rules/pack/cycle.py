"""Units that depend on each other.

None of them can ever start. It is reported once, with the path.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import packs_of
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack

_DEPENDS = 'depends = ["Depends on"]'
_MOST_SHOWN = 12


@rule(
    bad=pack(_DEPENDS, "## T1 Cache\n\nDepends on: T2\n\n## T2 Index\n\nDepends on: T1\n"),
    good=pack(_DEPENDS, "## T1 Cache\n\nDepends on: none\n\n## T2 Index\n\nDepends on: T1\n"),
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for owner in packs_of(db, file):
        group = owner.group_of(file.path)
        written_here = {dependency[:2]: dependency for dependency in group.dependencies.get(file.path, ())}
        for trip in group.cycles if written_here else ():
            if first := written_here.get((trip[0], trip[1])):
                listed = trip if len(trip) <= _MOST_SHOWN else [*trip[: _MOST_SHOWN - 2], "...", *trip[-2:]]
                message = f"these units depend on each other: {' -> '.join(listed)}"
                yield Finding(first.span, message, "drop one of the dependencies", key=" ".join(sorted(trip)))
