"""The life of a D item: it is open from the block that raises it until a later one settles it."""

import re
from typing import NamedTuple

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.items import Item
from mindlint.scope.session_layout import Session, previous_session
from mindlint.sessions.compacted import WholeBlock, whole_blocks
from mindlint.sessions.item_text import label_of, name_key, name_of
from mindlint.sessions.mind import MindBlock
from mindlint.text.span import Span


class NamedItem(NamedTuple):
    """A D item, as one block states it."""

    name: str
    label: str | None
    item: Item
    holder: WholeBlock
    raised_at: int  # the place of the block that raised it, from 0 for the session's oldest

    @property
    def key(self) -> tuple[str, ...]:
        return name_key(self.name)

    def as_list_item(self) -> str:
        """The item with what is nested in it, as an item of a plain list."""
        text = self.holder.file.text
        if self.item.is_row:
            return "- " + " \u2014 ".join(filter(None, (cell.of(text).strip() for cell in self.item.own)))
        start = self.item.own[0].start if self.item.own else self.item.head(self.holder.mind.document).end
        column = start - self.holder.file.source.line_at(start).start
        return "- " + re.sub(rf"\n[ \t>]{{0,{column}}}(?=.)", "\n  ", Span(start, self.item.span.end).of(text))


class Origin(NamedTuple):
    session: str
    block: MindBlock
    age: int  # the blocks written since, in that session and the later ones


@query
def named_items(db: Snapshot, number: str) -> list[NamedItem]:
    """The last word on each item of a session, in the order in which they were raised.

    Namesakes within one block are all kept. A mention with no label leaves the item's label as it was.
    """
    vocabulary = db.settings.vocabulary
    latest: dict[tuple[str, ...], list[NamedItem]] = {}
    for place, holder in enumerate(whole_blocks(db, number)):
        stated: dict[tuple[str, ...], list[NamedItem]] = {}
        for item in holder.mind.items(holder.block, "D", vocabulary):
            name, label = name_of(holder.mind, item, vocabulary), label_of(holder.mind, item, vocabulary)
            earlier = next((old for old in latest.get(name_key(name), ()) if is_open(db, old)), None)
            label, raised_at = (label or earlier.label, earlier.raised_at) if earlier else (label, place)
            stated.setdefault(name_key(name), []).append(NamedItem(name, label, item, holder, raised_at))
        latest |= stated
    return [item for namesakes in latest.values() for item in namesakes]


def is_open(db: Snapshot, item: NamedItem) -> bool:
    return not db.settings.vocabulary.is_a("settled_labels", item.label)


def open_items(db: Snapshot, session: Session) -> list[NamedItem]:
    return [item for item in named_items(db, session.number) if is_open(db, item)]


def items_to_carry(db: Snapshot, session: Session) -> list[NamedItem]:
    """The open items that the next session starts with."""
    return [item for item in open_items(db, session) if db.settings.vocabulary.is_a("carry_labels", item.label)]


@query
def _open_by_key(db: Snapshot, number: str) -> dict[tuple[str, ...], NamedItem]:
    return {item.key: item for item in named_items(db, number) if is_open(db, item)}


def origin_of(db: Snapshot, session: Session, item: NamedItem) -> Origin:
    """Where an item was first raised, through each session that carried it."""
    later_blocks = 0
    while (previous := previous_session(db, session)) and (earlier := _open_by_key(db, previous.number).get(item.key)):
        later_blocks += len(whole_blocks(db, session.number))
        session, item = previous, earlier
    since = whole_blocks(db, session.number)[item.raised_at :]
    return Origin(session.number, since[0].block, len(since) - 1 + later_blocks)
