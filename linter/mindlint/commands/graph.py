"""`mindlint graph`: the units that are left, in batches that can run side by side."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.commands.locating import open_snapshot, say
from mindlint.config.places import CONFIG_NAMES
from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.errors import StateError
from mindlint.packs.boundary import boundary_of, touched_files
from mindlint.packs.ordering import Needs, batches
from mindlint.packs.pack import Pack, packs
from mindlint.packs.units import Unit


class _Order(NamedTuple):
    name: str
    needs: Needs
    units: list[str]  # those that are left; any other name in `needs` only passes order on
    batches: list[list[str]]
    done: list[str]
    unplaced: list[str]  # with `--no-overlap`, those whose boundary names no file

    @property
    def blocked(self) -> list[str]:
        """In a cycle, or behind one."""
        ordered = {name for batch in self.batches for name in batch}
        return [name for name in self.units if name not in ordered]


def run(options: Namespace) -> int:
    orders = list(_orders(open_snapshot(options), no_overlap=options.no_overlap))
    if options.format == "json":
        print(json.dumps({"packs": list(map(_described, orders))}, indent=2))
    elif options.format == "mermaid":
        print("\n".join(_mermaid(orders)))
    else:
        for line in _text(orders):
            say(line)
    return int(any(order.blocked for order in orders))


def _orders(db: Snapshot, *, no_overlap: bool) -> Iterator[_Order]:
    if no_overlap and packs(db) and not any(pack.table.boundary for pack in packs(db)):
        raise StateError(db.settings.path or CONFIG_NAMES[0], "--no-overlap needs a pack with a `boundary` key")
    for pack in packs(db):
        for path, refusal in pack.refusals.items():
            raise StateError(path, f"its units could not be read: {refusal}")
        for scope, group in pack.groups.items():
            units = [unit for unit in group.units.values() if unit.id not in group.done]
            touched = dict(zip((redacted(u.id) for u in units), _touched(db, pack, units, no_overlap), strict=True))
            needs = {redacted(name): list(map(redacted, others)) for name, others in group.open_needs.items()}
            done = [redacted(name) for name in group.units if name in group.done]
            name = redacted(f"{pack.name}: {scope}" if scope else pack.name)
            bounded = [redacted(unit.id) for unit in units if no_overlap and _may_change_files(pack, unit)]
            unplaced = [unit for unit in bounded if not touched[unit]]
            yield _Order(name, needs, list(touched), batches(needs, touched), done, unplaced)


def _touched(db: Snapshot, pack: Pack, units: list[Unit], no_overlap: bool) -> list[set[str]]:
    if no_overlap and (label := pack.table.boundary):
        return touched_files(db, [boundary_of(unit, label) for unit in units])
    return [set() for _ in units]


def _may_change_files(pack: Pack, unit: Unit) -> bool:
    """In a pack that has boundaries."""
    label = pack.table.boundary
    return label is not None and not any(line.denies_the_rest for line in boundary_of(unit, label))


def _described(order: _Order) -> dict[str, object]:
    left_out = {key: names for key, names in (("blocked", order.blocked), ("done", order.done)) if names}
    return {"name": order.name, "batches": order.batches, **left_out}


def _text(orders: list[_Order]) -> Iterator[str]:
    if not orders:
        yield "There is no pack. `mindlint init` finds packs and writes their config."
    for order in orders:
        yield order.name
        yield from (f"  {number}. {', '.join(batch)}" for number, batch in enumerate(order.batches, 1))
        if order.blocked:
            yield f"  blocked by a cycle: {', '.join(order.blocked)}"
        if order.unplaced:
            yield f"  no file is named, so no overlap can be seen: {', '.join(order.unplaced)}"
        if order.done:
            yield f"  done: {', '.join(order.done)}"


def _mermaid(orders: list[_Order]) -> Iterator[str]:
    def label(text: str) -> str:
        return '["' + re.sub(r"[^\w ./:-]", lambda match: f"#{ord(match.group())};", text) + '"]'

    yield "flowchart TD"
    for number, order in enumerate(orders):
        linked = {*order.units, *(name for unit, needs in order.needs.items() if needs for name in (unit, *needs))}
        nodes = {name: f"p{number}_{index}" for index, name in enumerate(order.needs) if name in linked}
        yield f"  subgraph p{number}{label(order.name)}"
        yield from (f"    {node}{label(name)}" for name, node in nodes.items())
        yield from (f"    {nodes[first]} --> {nodes[name]}" for name, needs in order.needs.items() for first in needs)
        yield "  end"
