"""A unit that doesn't name the pack's shared file, or that file missing.

A prompt that is fed without its common rules runs without them. The file is looked for in the unit's folder,
then at the root.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import joined
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import packs_of
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack
from mindlint.text.words import nfc

_INCLUDE, _COMMON = 'include = "COMMON.md"', {"COMMON.md": "Run the tests.\n"}


@rule(
    bad={**pack(_INCLUDE, "## T1 Cache\n"), **_COMMON},
    good={**pack(_INCLUDE, "## T1 Cache\n\nFeed this with `COMMON.md`.\n"), **_COMMON},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for owner in packs_of(db, file):
        shared, units = owner.table.include, owner.units.get(file.path)
        if not shared or not units:
            continue
        found = _find(db, file.folder, shared)
        if not found and file.path == next(
            p for p, held in owner.units.items() if held and not _find(db, held[0].file.folder, shared)
        ):
            yield Finding(units[0].title, f"the pack's shared file {shared} does not exist", key=shared)
        for unit in units if found != file.path else ():
            if nfc(shared).rpartition("/")[2] not in nfc(unit.span.of(file.document.visible)):
                yield Finding(
                    unit.title,
                    f"{unit.id} does not name {shared}",
                    "say that it is to be fed with that file",
                    key=unit.id,
                )


def _find(db: Snapshot, folder: str, shared: str) -> str | None:
    return next((found for base in (folder, "") if (found := db.tree.file_at(joined(base, shared) or ""))), None)
