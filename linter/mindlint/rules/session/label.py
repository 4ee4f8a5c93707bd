"""An item of a D section with no label.

The label tells the next window how settled the point is, and whether it waits for the owner. One in a nested
item doesn't count. For a near miss, the fix writes the right spelling.
"""

from collections.abc import Iterator

from mindlint.config.vocabulary import language_of
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.labelling import unlabelled
from mindlint.rules.minds import on_mind
from mindlint.sessions.reading import Reading


@rule(
    bad={MIND: block(d="- **Cache size** 32 entries or 64?")},
    good={MIND: block(d="- **Cache size** [waiting-on-owner] 32 entries or 64?")},
)
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    mind, vocabulary = found.mind, db.settings.vocabulary
    items = (item for current in mind.blocks for item in mind.items(current, "D", vocabulary))
    lacking = [item for item in items if not vocabulary.labels.first(item.own_text(mind.document))]
    offered = vocabulary.written("labels", language_of(file.text)) if lacking else []
    for item in lacking:
        yield unlabelled(mind.document, item, "section D", offered, vocabulary.accepted("labels"))
