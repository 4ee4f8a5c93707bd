"""A dependency on an id that the pack does not have.

The agent waits for work that nobody will do, or takes it as done. An id that opens the name of a file in the
pack is known, even if that file holds no unit.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import packs_of
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack

_DEPENDS = 'depends = ["Depends on"]'


@rule(
    bad=pack(_DEPENDS, "## T1 Cache\n\n## T2 Index\n\nDepends on: T7\n"),
    good=pack(_DEPENDS, "## T1 Cache\n\n## T2 Index\n\nDepends on: T1\n"),
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for owner in packs_of(db, file):
        group = owner.group_of(file.path)
        for dependency in group.dependencies.get(file.path, ()):
            if dependency.on not in group.known:
                message = f"{dependency.unit} depends on {dependency.on}, which is not in the pack"
                yield Finding(dependency.span, message, key=f"{dependency.unit} {dependency.on}")
