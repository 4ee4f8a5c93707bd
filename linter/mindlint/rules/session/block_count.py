"""A count of blocks that doesn't fit the pauses on disk.

Each pause adds a block, and the session's start may add one, so p pause files mean p or p+1 blocks. Fewer
means that a pause was lost. It is a warning when the count fits, and the newest marker names a block that
was never added.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, PAUSE, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.mind import counts_in_words
from mindlint.sessions.reading import Reading


@rule(bad={MIND: block(1) + block(0)}, good={MIND: block(1) + block(0), **PAUSE})
@on_mind(drafts=False)
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    blocks, pauses = found.mind.blocks, found.session.pauses
    if len(blocks) == pauses + 1:
        return
    from mindlint.sessions.markers import awaited_block, next_pause_path, pause_without_block

    place = blocks[0].name if blocks else found.mind.top_marker or file.source.line_span(1)
    if len(blocks) != pauses:
        advice = "add the block for the last pause"
        if len(blocks) > pauses:
            advice = f"write the pause's marker file, {next_pause_path(db, found.session) or 'under a new name'}"
        counts = counts_in_words(found.mind, pauses)
        yield Finding(place, f"{counts}; expected {pauses} or {pauses + 1}", advice, key=str(len(blocks) - pauses))
        return
    waiting = None if found.session.end_path else pause_without_block(db, found.session, found.mind)
    if waiting and (number := awaited_block(db, waiting)) is not None:
        message = f"{waiting} was written for MIND-{number}, which was never added"
        yield Finding(place, message, "run `mindlint mind-pause` with that draft again", severity="warning")
