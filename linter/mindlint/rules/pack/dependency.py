"""A dependency on an id that the pack does not have, or on a unit of a later phase.

The agent waits for work that nobody will do, or takes it as done. An id that opens the name of a file in the
pack is known, even if that file holds no unit, and so is one that `external` lists.
"May run in parallel with P3" is no dependency. Phases are
numbered headings, such as "Phase 2", and a dependency against their order is a warning.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.packs.group import Dependency, Group
from mindlint.packs.pack import Pack
from mindlint.packs.sections import stage_of
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack
from mindlint.rules.pack._whole import across_the_pack

_DEPENDS = 'depends = ["Depends on"]'


@rule(
    bad=pack(_DEPENDS, "## T1 Cache\n\n## T2 Index\n\nDepends on: T7\n"),
    good=pack(_DEPENDS, "## T1 Cache\n\n## T2 Index\n\nDepends on: T1\n"),
)
@across_the_pack
def check(owner: Pack, file: File) -> Iterator[Finding]:
    group, external = owner.group_of(file.path), owner.table.external or ()
    for dependency in group.open_dependencies.get(file.path, ()):
        unit, on, key = dependency.unit, dependency.on, f"{dependency.unit} {dependency.on}"
        if on in group.done or (on not in group.known and on in external):
            continue
        if on not in group.known:
            advice = "correct it, or list it under `external` if it is done or planned elsewhere"
            yield Finding(dependency.span, f"{unit} depends on {on}, which is not in the pack", advice, key=key)
        elif dependency.unit_span and unit not in group.known and unit not in external:
            yield Finding(dependency.unit_span, f"{on} comes before {unit}, which is not in the pack", key=key)
        elif message := _against_the_phases(group, dependency):
            yield Finding(dependency.span, message, "move one of them, or drop the order", key=key, severity="warning")


def _against_the_phases(group: Group, dependency: Dependency) -> str | None:
    """A cycle has its own finding."""
    unit, other = group.units.get(dependency.unit), group.units.get(dependency.on)
    if not unit or not other or unit.file is not other.file or unit.id in group.in_cycles:
        return None
    early, late = stage_of(unit), stage_of(other)
    if early and late and early.is_before(late):
        return f"{unit.id} is in {early}, but waits for {other.id} in {late}"
    return None
