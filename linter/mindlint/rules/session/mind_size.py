"""A mind file over the budget's `mind_ctx_kb`.

Every window loads the whole file. The finding names the block to compact: the oldest that is not compacted
yet, never block 0 or the top. Size is that of the text as UTF-8 with LF line ends, however the file was
saved.
"""

from collections.abc import Iterator

from mindlint.config.places import BUDGET
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.budget import MIND_KEY, kilobytes
from mindlint.sessions.reading import Reading


@rule(
    level="warning",
    bad={MIND: block(), BUDGET: '{"mind_ctx_kb": 0.1}\n'},
    good={MIND: block(), BUDGET: '{"mind_ctx_kb": 32}\n'},
)
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    limit, size = kilobytes(db, MIND_KEY), file.source.clean_size
    if limit is None or size <= limit * 1024:
        return
    message = f"the mind file has {size:,} bytes, over the {limit:g} KB of `{MIND_KEY}`"
    if oldest := next(found.mind.compactable(db.settings.vocabulary), None):
        advice = f"commit, then run `mindlint mind-compact --session {found.session.number}`"
        yield Finding(oldest.name, f"{message}; compact {oldest.title}", advice, key="")
    else:
        advice = "block 0 and the top block always stay whole; shorten the top one, or ask for a larger budget"
        span = found.mind.blocks[0].name if found.mind.blocks else file.source.line_span(1)
        yield Finding(span, f"{message}; mindlint refuses to compact, as no block may be", advice, key="")
