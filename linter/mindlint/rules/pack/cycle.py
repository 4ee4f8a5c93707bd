"""Units that depend on each other.

None of them can ever start. It is reported once, with the path.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.packs.pack import Pack
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack
from mindlint.rules.pack._whole import across_the_pack

_DEPENDS = 'depends = ["Depends on"]'
_MOST_SHOWN = 12


@rule(
    bad=pack(_DEPENDS, "## T1 Cache\n\nDepends on: T2\n\n## T2 Index\n\nDepends on: T1\n"),
    good=pack(_DEPENDS, "## T1 Cache\n\nDepends on: none\n\n## T2 Index\n\nDepends on: T1\n"),
)
@across_the_pack
def check(owner: Pack, file: File) -> Iterator[Finding]:
    group = owner.group_of(file.path)
    for dependency in group.open_dependencies.get(file.path, ()):
        if trip := group.cycles.get((dependency.unit, dependency.on)):
            listed = trip if len(trip) <= _MOST_SHOWN else [*trip[: _MOST_SHOWN - 2], "...", *trip[-2:]]
            message = f"these units depend on each other: {' -> '.join(listed)}"
            yield Finding(dependency.span, message, "drop one of the dependencies", key=" ".join(sorted(trip)))
