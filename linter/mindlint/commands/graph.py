"""`mindlint graph`."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.commands.locating import open_snapshot, say
from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.errors import StateError
from mindlint.packs.ordering import Needs, batches
from mindlint.packs.pack import packs


class _Order(NamedTuple):
    name: str
    needs: Needs
    batches: list[list[str]]

    @property
    def blocked(self) -> list[str]:
        """In a cycle, or behind one."""
        ordered = {name for batch in self.batches for name in batch}
        return [name for name in self.needs if name not in ordered]


def run(options: Namespace) -> int:
    orders = list(_orders(open_snapshot(options)))
    if options.format == "json":
        described = [
            {"name": o.name, "batches": o.batches, **({"blocked": o.blocked} if o.blocked else {})} for o in orders
        ]
        print(json.dumps({"packs": described}, indent=2))
    elif options.format == "mermaid":
        print("\n".join(_mermaid(orders)))
    else:
        for line in _text(orders):
            say(line)
    return int(any(order.blocked for order in orders))


def _orders(db: Snapshot) -> Iterator[_Order]:
    for pack in packs(db):
        for path, refusal in pack.refusals.items():
            raise StateError(path, f"its units could not be read: {refusal}")
        for scope, group in pack.groups.items():
            needs = {redacted(name): [redacted(other) for other in others] for name, others in group.needs.items()}
            yield _Order(redacted(f"{pack.name}: {scope}" if scope else pack.name), needs, batches(needs))


def _text(orders: list[_Order]) -> Iterator[str]:
    if not orders:
        yield "There is no pack. `mindlint init` finds packs and writes their config."
    for order in orders:
        yield order.name
        yield from (f"  {number}. {', '.join(batch)}" for number, batch in enumerate(order.batches, 1))
        if order.blocked:
            yield f"  blocked by a cycle: {', '.join(order.blocked)}"


def _mermaid(orders: list[_Order]) -> Iterator[str]:
    def label(text: str) -> str:
        return '["' + re.sub(r"[^\w ./:-]", lambda match: f"#{ord(match.group())};", text) + '"]'

    yield "flowchart TD"
    for number, order in enumerate(orders):
        nodes = {name: f"p{number}_{index}" for index, name in enumerate(order.needs)}
        yield f"  subgraph p{number}{label(order.name)}"
        yield from (f"    {node}{label(name)}" for name, node in nodes.items())
        yield from (f"    {nodes[first]} --> {nodes[name]}" for name, needs in order.needs.items() for first in needs)
        yield "  end"
