"""A unit without a required field, or with an empty one.

An agent given a prompt with no rollback or no acceptance test makes up its own. The fix corrects a misspelled label,
or else adds the field with "TODO" for you to replace. A value that is only "TODO" or the like is an info.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.additions import new_field
from mindlint.packs.fields import field_key, is_placeholder
from mindlint.packs.progress import open_units
from mindlint.packs.units import Unit, UnitReader
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.rules.examples import pack
from mindlint.text.span import Edit, Span
from mindlint.text.words import nearest, one_slip_apart

_SHORTEST_WITH_A_SLIP = 4
_FIELDS = 'fields = ["Goal", "Rollback"]'


@rule(
    bad=pack(_FIELDS, "## T1 Cache\n\n**Goal**: a faster start\n"),
    good=pack(_FIELDS, "## T1 Cache\n\n**Goal**: a faster start\n\n**Rollback**: set the size to 0\n"),
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for reader, unit in open_units(db, file):
        may_be_empty = {field_key(name) for name in reader.table.may_be_empty}
        for spellings in reader.required:
            fields, name = unit.called(*spellings), spellings[0]
            key, needs_value = f"{unit.id} {name}", may_be_empty.isdisjoint(map(field_key, spellings))
            if not fields:
                advice = f"it may also be spelled {', '.join(spellings[1:])}" if spellings[1:] else None
                fix = _respelling(reader, unit, name) or _addition(reader, unit, name, "TODO" if needs_value else "")
                yield Finding(unit.title, f"{unit.id} has no field {name}", advice, fix, key=key)
                continue
            values = {unit.text_of(field) for field in fields} - {""}
            if needs_value and not values:
                related = (Related(file, fields[0].label, "the empty field"),)
                yield Finding(unit.title, f"the field {name} of {unit.id} is empty", related=related, key=key)
            elif needs_value and all(map(is_placeholder, values)):
                message = f"the field {name} of {unit.id} is still to be written"
                yield Finding(fields[0].label, message, key=key, severity="info")


def _respelling(reader: UnitReader, unit: Unit, name: str) -> Fix | None:
    declared = [field_key(other) for other in reader.required_spellings]
    others = {field.name: field for field in unit.own_fields() if not field.is_called(declared)}
    # One wrong character of four, as in a Chinese label, is too little alike for `nearest`.
    short = (other for other in others if len(name) >= _SHORTEST_WITH_A_SLIP and one_slip_apart(name, other))
    if not (slip := nearest(name, others, 0.85) or next(short, None)):
        return None
    label = others[slip].label
    start = unit.file.text.find(slip, *label)
    return Fix(f"Write {name} for {slip}", [Edit(Span(start, start + len(slip)), name)]) if start >= 0 else None


def _addition(reader: UnitReader, unit: Unit, name: str, value: str) -> Fix | None:
    """None for a field whose value another rule judges: no placeholder would pass there."""
    table = reader.table
    if field_key(name) in map(field_key, [*table.max_age, *table.labels]):
        return None
    edit = new_field(unit, name, value, reader.required_spellings)
    return Fix(f"Add the field {name}", [edit]) if edit else None
