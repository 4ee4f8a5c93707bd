"""Something in a pack that is meant as a unit, but is not read as one, or not under the id that its file has.

A prompt under `#` in a pack of `##` escapes every other rule in silence. So does a file that has the pack's fields,
and no heading with an id.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.packs.naming import Family
from mindlint.packs.pack import Pack
from mindlint.packs.units import Unit
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.examples import pack
from mindlint.rules.pack._whole import across_the_pack
from mindlint.syntax.tree import Block
from mindlint.text.span import Edit, Span


@rule(
    level="warning",
    bad=pack('unit = "h2"', "## T1 Cache\n\n# T2 Index\n"),
    good=pack('unit = "h2"', "## T1 Cache\n\n## T2 Index\n"),
)
@across_the_pack
def check(owner: Pack, file: File) -> Iterator[Finding]:
    if file.path not in owner.units or not owner.table.unit.startswith("h"):
        return
    units = owner.units[file.path]
    if misplaced := list(_at_another_level(owner, file)):
        yield from misplaced
    elif file is not owner.index_file and (name := owner.file_ids.get(file.path)):
        if len(units) == 1:
            yield from _misnamed(owner, units[0], name)
        elif not units and name not in owner.group_of(file.path).units and _has_the_fields(owner, file):
            message = f"this file has the fields of a unit, but no heading that opens with {name}"
            yield Finding(file.source.line_span(1), message, key=name)


def _at_another_level(owner: Pack, file: File) -> Iterator[Finding]:
    if owner.table.unit == "heading":
        return
    group, level = owner.group_of(file.path), int(owner.table.unit[1])
    related = Family(unit.id for unit in owner.units[file.path])
    opened = [(h, owner.reader.opening_id(h.text, h.base)) for h in file.document.headings if h.level != level]
    first_headings = {named.id: heading for heading, named in reversed(opened) if named and named.id not in related}
    strays = [name for name in first_headings if name not in group.units and name not in group.done]
    if not owner.units[file.path] and len(first_headings) - len(strays) >= max(len(strays), 2):
        return  # it goes through the pack's units, as a table of contents does
    for name in strays:
        heading = first_headings[name]
        message = f"{name} is not checked: it is under {'#' * heading.level}, and the units under {'#' * level}"
        yield Finding(heading.span, message, fix=_relevelling(file, heading, level), key=name)


def _relevelling(file: File, heading: Block, level: int) -> Fix | None:
    marks = Span(heading.start, heading.start + heading.level)
    if marks.of(file.text) != "#" * heading.level:
        return None
    return Fix(f"Write {'#' * level}", [Edit(marks, "#" * level)])


def _misnamed(owner: Pack, unit: Unit, name: str) -> Iterator[Finding]:
    """A second unit with one id has its own finding."""
    is_first = owner.group_of(unit.file.path).units[unit.id] is unit
    if is_first and not owner.is_done(unit) and name not in Family([unit.id]):
        yield Finding(unit.id_span, f"the file's name says {name}, but its unit is {unit.id}", key=unit.id)


def _has_the_fields(owner: Pack, file: File) -> bool:
    whole, required = owner.reader.as_one_unit(file), owner.reader.required
    return whole is not None and 2 * sum(bool(whole.called(*names)) for names in required) > len(required)
