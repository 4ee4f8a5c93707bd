"""The order of units that depend on one another. No recursion: a chain may be thousands long."""

from collections import deque
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

Needs = dict[str, list[str]]


def batches(needs: Needs) -> list[list[str]]:
    """Groups that can run side by side, each after those before it. Units in or behind a cycle are left out."""
    place = {name: index for index, name in enumerate(needs)}
    sorter = TopologicalSorter(needs)
    with suppress(CycleError):  # the sorter still gives all that no cycle blocks
        sorter.prepare()
    found = []
    while ready := sorter.get_ready():
        found.append(sorted(ready, key=place.__getitem__))
        sorter.done(*ready)
    return found


def cycles(needs: Needs) -> list[list[str]]:
    """One shortest round trip through each knot of units that depend on each other, from its first unit."""
    needed_by: Needs = {name: [] for name in needs}
    for name, others in needs.items():
        for other in others:
            needed_by[other].append(name)
    place = {name: index for index, name in enumerate(needs)}
    found = []
    seen: set[str] = set()
    for name in reversed(_finishing_order(needs)):  # Kosaraju's algorithm
        knot = [] if name in seen else [name]
        seen.update(knot)
        for member in knot:
            fresh = [other for other in needed_by[member] if other not in seen]
            seen.update(fresh)
            knot += fresh
        if len(knot) > 1 or (knot and name in needs[name]):
            found.append(_round_trip(min(knot, key=place.__getitem__), needs, set(knot)))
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


def _round_trip(start: str, needs: Needs, knot: set[str]) -> list[str]:
    came_from: dict[str, str] = {}
    pending = deque([start])
    while start not in came_from:
        name = pending.popleft()
        for other in needs[name]:
            if other in knot and other not in came_from:
                came_from[other] = name
                pending.append(other)
    trip = [start, came_from[start]]
    while trip[-1] != start:
        trip.append(came_from[trip[-1]])
    return trip[::-1]
