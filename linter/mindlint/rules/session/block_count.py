"""A count of blocks that doesn't fit the pauses on disk.

Each pause adds a block, and the session's start may add one, so p pause files mean p or p+1 blocks. Fewer
means that a pause was lost.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, PAUSE, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.reading import Reading
from mindlint.text.words import plural


@rule(bad={MIND: block(1) + block(0)}, good={MIND: block(1) + block(0), **PAUSE})
@on_mind(drafts=False)
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    blocks, pauses = found.mind.blocks, found.session.pauses
    if len(blocks) not in (pauses, pauses + 1):
        too_few = len(blocks) < pauses
        yield Finding(
            blocks[0].name if blocks else found.mind.top_marker or file.source.line_span(1),
            f"{plural(len(blocks), 'block')} for {plural(pauses, 'pause file')}; expected {pauses} or {pauses + 1}",
            "add the block for the last pause" if too_few else "write the pause's marker file",
            key=str(len(blocks) - pauses),
        )
