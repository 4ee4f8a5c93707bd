"""An item of a D section with no label.

The label tells the next window how settled the point is, and whether it waits for the owner. One in a nested
item doesn't count, and `settled` counts only where it is set apart, as in `[settled]`. For a near miss, the fix
writes the right spelling.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind, or_declare_empty
from mindlint.sessions.item_text import may_mean_empty, unlabelled_items
from mindlint.sessions.reading import Reading


@rule(
    bad={MIND: block(d="- **Cache size** 32 entries or 64?")},
    good={MIND: block(d="- **Cache size** [waiting-on-owner] 32 entries or 64?")},
)
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    mind, vocabulary = found.mind, db.settings.vocabulary
    lacking = [(current, item) for current in mind.blocks for item in unlabelled_items(mind, current, vocabulary)]
    if not lacking:
        return
    from mindlint.rules.labelling import unlabelled

    offered = vocabulary.offered_labels(mind.language)
    for current, item in lacking:
        finding = unlabelled(mind.document, item, "section D", offered, vocabulary.every_label)
        is_denial = not finding.fix and may_mean_empty(mind, current, "D", vocabulary)
        yield or_declare_empty(finding, item, found.empty_marker(db)) if is_denial else finding
