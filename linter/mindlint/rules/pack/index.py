"""A unit that the pack's index leaves out, or a row of the index that names no unit or contradicts one.

People and agents pick work from the index, so what it lacks is never done. With `agree = ["Risk"]`, a unit's Risk
field must open with the text of its row's Risk column. A heading above the unit, such as "Phase 2", serves as its
field too. The fix adds the missing row.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.packs.additions import new_row
from mindlint.packs.agreement import disagreement
from mindlint.packs.index import Index
from mindlint.packs.pack import Pack
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.rules.examples import pack
from mindlint.rules.pack._whole import across_the_pack

_TASKS = pack('index = "INDEX.md"', "## T1 Cache\n\n## T2 Index\n")


@rule(
    level="warning", bad={**_TASKS, "INDEX.md": "- T1 Cache\n"}, good={**_TASKS, "INDEX.md": "- T1 Cache\n- T2 Index\n"}
)
@across_the_pack
def check(owner: Pack, file: File) -> Iterator[Finding]:
    if owner.index:
        yield from _unlisted(owner, owner.index, file)
        if file is owner.index.file:
            yield from _stray_rows(owner, owner.index)
            yield from _contradictions(owner, owner.index)


def _unlisted(owner: Pack, index: Index, file: File) -> Iterator[Finding]:
    if file is not index.file and file.path in index.names:
        return
    units, advice = owner.units.get(file.path, []), f"add a row to {index.file.path}"
    for previous, unit in zip([None, *units], units, strict=False):
        if unit.id not in index.names and not owner.is_done(unit):
            edit = new_row(owner, unit, previous)
            finding = Finding(unit.title, f"{unit.id} is not in the index", advice, key=unit.id)
            if edit:
                fix = Fix(f"Add {unit.id} to the index", [edit])
                is_here = file is index.file
                finding = (
                    finding._replace(fix=fix) if is_here else finding._replace(choices=(fix._replace(file=index.file),))
                )
            yield finding
    name = owner.file_ids.get(file.path)
    if name and not units and file is not index.file and name not in index.names:
        yield Finding(file.source.line_span(1), f"{name} is not in the index", advice, key=name)


def _stray_rows(owner: Pack, index: Index) -> Iterator[Finding]:
    known = set().union(*(group.known | group.done for group in owner.groups.values()))
    for row in index.rows:
        if row.id and row.id not in known:
            yield Finding(row.name_span, f"the index lists {row.id}, which is not in the pack")
    if owner.table.ids == "per-pack":
        for first, again in index.repeated_rows():
            related = (Related(index.file, first.name_span, "its first row"),)
            yield Finding(
                again.name_span, f"the index lists {again.id} twice", related=related, key=f"{again.id} twice"
            )


def _contradictions(owner: Pack, index: Index) -> Iterator[Finding]:
    for column in owner.table.agree:
        cells = [(row, cell) for row in index.rows for cell in row.cells_under(column)]
        if not cells:
            message = f"the index has no column {column}, which `agree` names"
            yield Finding(index.file.source.line_span(1), message, key=column)
        for row, cell in cells:
            unit, listed = owner.unit_of(row), cell.of(index.file.text)
            if unit and not owner.is_done(unit) and (stated := disagreement(unit, column, listed)):
                yield Finding(
                    cell,
                    f'{column} of {unit.id} is "{listed}" in the index, but "{stated.phrase}" in the unit',
                    "correct whichever is wrong",
                    related=(Related(unit.file, stated.span, f"what {unit.id} says"),),
                    key=f"{unit.id} {column}",
                )
