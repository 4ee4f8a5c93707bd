"""The order of units that depend on one another. No recursion: a chain may be thousands long."""

from collections import defaultdict, deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from operator import or_

Needs = dict[str, list[str]]


def batches(needs: Needs, touched: Mapping[str, Collection[str]]) -> list[list[str]]:
    """Groups of units that can run side by side, each after those before it.

    `touched` has, for each unit, the files that no other in its batch may touch. Any other name in `needs` takes no
    place, and only passes order on. Units in or behind a cycle are left out.
    """
    place = {name: index for index, name in enumerate(needs)}
    sorter = TopologicalSorter(needs)
    with suppress(CycleError):  # the sorter still gives all that no cycle blocks
        sorter.prepare()
    found: list[list[str]] = []
    first_after: dict[str, int] = {}  # the first batch that may follow each name
    taken: defaultdict[str, int] = defaultdict(int)  # for each file, a bit for each batch that touches it
    while ready := sorter.get_ready():
        for name in sorted(ready, key=place.__getitem__):
            number = first_after[name] = max((first_after[other] for other in needs[name]), default=0)
            if name not in touched:
                continue
            busy = reduce(or_, (taken[path] for path in touched[name]), (1 << number) - 1)
            number = (~busy & (busy + 1)).bit_length() - 1  # the lowest bit that is clear
            for path in touched[name]:
                taken[path] |= 1 << number
            if number == len(found):
                found.append([])
            found[number].append(name)
            first_after[name] = number + 1
        sorter.done(*ready)
    return [sorted(batch, key=place.__getitem__) for batch in found]


def cycles(needs: Needs) -> list[list[str]]:
    """One shortest round trip through each set of units that depend on each other, from its first unit."""
    needed_by: Needs = {name: [] for name in needs}
    for name, others in needs.items():
        for other in others:
            needed_by[other].append(name)
    place = {name: index for index, name in enumerate(needs)}
    found = []
    seen: set[str] = set()
    for name in reversed(_finishing_order(needs)):  # Kosaraju's algorithm
        component = [] if name in seen else [name]
        seen.update(component)
        for member in component:
            fresh = [other for other in needed_by[member] if other not in seen]
            seen.update(fresh)
            component += fresh
        if len(component) > 1 or (component and name in needs[name]):
            found.append(_round_trip(min(component, key=place.__getitem__), needs, set(component)))
    return found


def _finishing_order(needs: Needs) -> list[str]:
    order, seen = [], set()
    pending = [(name, False) for name in needs]
    while pending:
        name, finished = pending.pop()
        if finished:
            order.append(name)
        elif name not in seen:
            seen.add(name)
            pending += [(name, True), *((other, False) for other in needs[name])]
    return order


def _round_trip(start: str, needs: Needs, component: set[str]) -> list[str]:
    came_from: dict[str, str] = {}
    pending = deque([start])
    while start not in came_from:
        name = pending.popleft()
        for other in needs[name]:
            if other in component and other not in came_from:
                came_from[other] = name
                pending.append(other)
    trip = [start, came_from[start]]
    while trip[-1] != start:
        trip.append(came_from[trip[-1]])
    return trip[::-1]
