"""A unit that doesn't name the pack's shared file or misspells it, or that file missing.

A prompt that is fed without its common rules runs without them. The file is looked for in the unit's folder,
then at the root.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import packs
from mindlint.packs.progress import open_units
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.examples import pack
from mindlint.system.paths import base_name, joined
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc, one_slip_apart

_FILE_NAME = lazy(r"(?a)(?<![\w.-])[\w.-]++(?<=\.md)")
_INCLUDE, _COMMON = 'include = "COMMON.md"', {"COMMON.md": "Run the tests.\n"}


@rule(
    bad={**pack(_INCLUDE, "## T1 Cache\n"), **_COMMON},
    good={**pack(_INCLUDE, "## T1 Cache\n\nFeed this with `COMMON.md`.\n"), **_COMMON},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for reader, unit in open_units(db, file):
        if not (shared := reader.table.include):
            continue
        found = _find(db, file.folder, shared)
        if not found and _first_without(db, shared) == (file.path, unit.id_span):
            yield Finding(unit.title, f"the pack's shared file {shared} does not exist", key=shared)
        if found != file.path and base_name(nfc(shared)) not in nfc(unit.span.of(file.document.visible)):
            advice = "say that it is to be fed with that file"
            yield Finding(unit.title, f"{unit.id} does not name {shared}", advice, key=unit.id)
        yield from _slips(db, file, unit.span, base_name(shared))


def _slips(db: Snapshot, file: File, unit: Span, name: str) -> Iterator[Finding]:
    for match in _FILE_NAME.finditer(file.document.visible, *unit):
        written, span = nfc(match[0]), Span(*match.span())
        if written != name and one_slip_apart(written, name) and not db.tree.ending_with(written):
            fix = Fix(f"Write {name}", [Edit(span, name)], safe=False)
            yield Finding(span, f"{written} does not exist", f"the pack's shared file is {name}", fix=fix, key=written)


def _find(db: Snapshot, folder: str, shared: str) -> str | None:
    return next((found for base in (folder, "") if (found := db.tree.file_at(joined(base, shared) or ""))), None)


@query
def _first_without(db: Snapshot, shared: str) -> tuple[str, Span] | None:
    """The place of the first open unit that cannot reach the shared file. It alone reports that."""
    sharing = (owner for owner in packs(db) if owner.table.include == shared)
    units = (unit for owner in sharing for held in owner.units.values() for unit in held if not owner.is_done(unit))
    return next(((unit.file.path, unit.id_span) for unit in units if not _find(db, unit.file.folder, shared)), None)
