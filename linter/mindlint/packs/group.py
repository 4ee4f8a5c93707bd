"""The units among which an id is unique, and what each waits for."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mindlint.db.file import File
from mindlint.packs.ordering import Needs, cycles
from mindlint.text.span import Span

if TYPE_CHECKING:
    from mindlint.packs.units import Unit


class Dependency(NamedTuple):
    """`unit` waits for `on`."""

    unit: str
    on: str
    file: File
    span: Span  # of `on`
    unit_span: Span | None = None  # where the same sentence names `unit`, as in "F1 before F2"


class Group:
    """A whole pack's units, or with `ids = "per-file"` one file's."""

    def __init__(self) -> None:
        self.units: dict[str, Unit] = {}  # the first with each id
        self.known: set[str] = set()  # the ids of the units, and those that open a file's name
        self.listed: set[str] = set()  # the ids that have a row in the index
        self.done: set[str] = set()
        self.dependencies: dict[tuple[str, str], Dependency] = {}  # the first place where each is written

    @cached_property
    def open_dependencies(self) -> dict[str, list[Dependency]]:
        """Those of the units that are not done, by the path where each is written."""
        found: dict[str, list[Dependency]] = {}
        for dependency in self.dependencies.values():
            if dependency.unit not in self.done:
                found.setdefault(dependency.file.path, []).append(dependency)
        return found

    @cached_property
    def needs(self) -> Needs:
        """What each id waits for. Order also runs through an id that has a file or an index row, but no unit."""
        needs: Needs = {name: [] for name in (*self.units, *sorted(self.known | self.listed))}
        for name, other in self.dependencies:
            if name in needs and other in needs:
                needs[name].append(other)
        return needs

    @cached_property
    def open_needs(self) -> Needs:
        """The order of the work that is left: what is done is left out, and counts as met."""
        left = {name: others for name, others in self.needs.items() if name not in self.done}
        return {name: [other for other in others if other in left] for name, others in left.items()}

    def unknown_needs(self, name: str) -> list[str]:
        """The ids that a unit waits for, and that the pack has no trace of."""
        return [other for unit, other in self.dependencies if unit == name and other not in self.needs]

    @cached_property
    def cycles(self) -> dict[tuple[str, str], list[str]]:
        """Each round trip, by its first step."""
        return {(trip[0], trip[1]): trip for trip in cycles(self.open_needs)}

    @cached_property
    def in_cycles(self) -> set[str]:
        return {name for trip in self.cycles.values() for name in trip}
