"""A unit without a required field, or with an empty one.

An agent given a prompt with no rollback or no acceptance test makes up its own.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.fields import field_key
from mindlint.packs.pack import units_of
from mindlint.rules.base import Finding, Related, rule
from mindlint.rules.examples import pack

_FIELDS = 'fields = ["Goal", "Rollback"]'


@rule(
    bad=pack(_FIELDS, "## T1 Cache\n\n**Goal**: a faster start\n"),
    good=pack(_FIELDS, "## T1 Cache\n\n**Goal**: a faster start\n\n**Rollback**: set the size to 0\n"),
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for owner, unit in units_of(db, file):
        may_be_empty = {field_key(name) for name in owner.table.may_be_empty}
        for spellings in owner.reader.required:
            fields, name = unit.called(*spellings), spellings[0]
            if not fields:
                advice = f"it may also be spelled {', '.join(spellings[1:])}" if spellings[1:] else None
                yield Finding(unit.title, f"{unit.id} has no field {name}", advice, key=f"{unit.id} {name}")
                continue
            has_value = any(field.value.of(file.document.visible).strip(" \t\n>*_-|") for field in fields)
            if not has_value and may_be_empty.isdisjoint(map(field_key, spellings)):
                related = (Related(file, fields[0].label, "the empty field"),)
                yield Finding(
                    unit.title, f"the field {name} of {unit.id} is empty", related=related, key=f"{unit.id} {name}"
                )
