"""Which blocks of a mind file can be compacted."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.sessions.mind import MindBlock, mind_of
from mindlint.sessions.versions import history_gap
from mindlint.text.source import Source


class Compaction(NamedTuple):
    blocks: list[MindBlock]
    marker: str  # takes the place of each one's body
    size: int  # of the file afterwards
    obstacle: str | None  # to compacting one more


def compaction(db: Snapshot, file: File, limit: float) -> Compaction:
    """The oldest blocks that it takes to bring the file within `limit` bytes, as far as they can go."""
    vocabulary, mind, size = db.settings.vocabulary, mind_of(file), file.source.clean_size
    marker = f"\n\n{vocabulary.compacted(mind.language, (db.history.head or '')[:8])}\n\n"
    chosen: list[MindBlock] = []
    obstacle = None
    for block in mind.compactable(vocabulary):
        if size <= limit or (obstacle := _obstacle(db, file, block)):
            break
        chosen.append(block)
        size += Source.of(marker).clean_size - Source.of(block.body.of(file.text)).clean_size
    return Compaction(chosen, marker, size, obstacle)


def _obstacle(db: Snapshot, file: File, block: MindBlock) -> str | None:
    """Why this block cannot be compacted now."""
    mind = mind_of(file)
    if any(block.span.touches(part.start) for part, _ in mind.swallowers()):
        return f"something left open in {block.title} hides another block; `mind-check` shows where"
    if db.history.head_holds(file.path, mind.words(block.body)):
        return None
    if reason := db.history.failure if db.history.head else history_gap(db):
        return f"there is no telling whether git holds {block.title}: {reason}"
    return f"git does not hold {block.title} as it is now, and its marker must name a commit; commit the file first"
