"""An open item of the previous session that this one has dropped.

An item that the previous session left nearly settled or waiting, in any of its blocks, must be named in a D
section of this one, if only to settle it. `mind-new` carries them over. An item is known by its bold words, or
else its opening words, in any letter case.
"""

from collections.abc import Iterator

from mindlint.config.places import SESSIONS
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Related, Skip, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.scope.session_layout import previous_session
from mindlint.sessions.compacted import whole_blocks
from mindlint.sessions.item_text import without_labels
from mindlint.sessions.items import NamedItem, items_to_carry, named_items
from mindlint.sessions.reading import Reading

_BEFORE = {f"{SESSIONS}/session-0/_mind-s-0.md": block(d="- **Cache size** [waiting-on-owner] 32 or 64?")}


@rule(
    level="warning",
    bad={**_BEFORE, MIND: block()},
    good={**_BEFORE, MIND: block(d="- **Cache size** [settled] 64")},
)
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    previous = previous_session(db, found.session)
    if not previous or not whole_blocks(db, previous.number):
        yield Skip(f"session {previous.number} has no block" if previous else "no earlier session has a mind file")
        return
    named = {item.key for item in named_items(db, found.session.number)}
    for item in items_to_carry(db, previous):
        if item.key in named:
            continue
        settled = db.settings.vocabulary.written("settled_labels", found.mind.language)[0]
        yield Finding(
            found.mind.place_of("D"),
            f'"{item.name}" was {item.label} in session {previous.number}, and is in no D section of this one',
            f"carry it into section D under that name; if it is decided, label it {settled}",
            related=(Related(db.file(previous.mind_path), item.holder.place_of(item.item), "left open here"),),
            key=_baseline_key(db, item),
        )


def _baseline_key(db: Snapshot, item: NamedItem) -> str:
    """Stored baselines know an item by its leading bold words, or else by all of its text."""
    text = without_labels(item.holder.mind, item.item, db.settings.vocabulary).replace("****", "").replace("| ", "")
    return item.name if text.lstrip(" :-").startswith("**") else text.strip(" :-")
