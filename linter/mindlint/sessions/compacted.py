"""A session's blocks with their whole text, which for a compacted one is in another file or in a commit."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.items import Item
from mindlint.scope.session_layout import Session, session
from mindlint.sessions.mind import Mind, MindBlock, blocks_of, mind_of
from mindlint.sessions.versions import changes_of, version
from mindlint.text.span import Span


class WholeBlock(NamedTuple):
    file: File  # where the text is
    mind: Mind
    block: MindBlock
    in_mind_file: MindBlock  # `block` itself, or the marker that stands for it

    def place_of(self, item: Item) -> Span:
        """Where the mind file shows one of the block's items."""
        return item.head(self.mind.document) if self.block is self.in_mind_file else self.in_mind_file.name


@query
def whole_blocks(db: Snapshot, number: str) -> list[WholeBlock]:
    """The blocks of a session, the oldest first. One whose text is lost is given as its marker."""
    found = session(db, number)
    if not (file := db.readable(found.mind_path)):
        return []
    mind, blocks = mind_of(file), []
    for block in reversed(mind.blocks):
        as_written = WholeBlock(file, mind, block, block)
        is_marker = mind.is_compacted(block, db.settings.vocabulary)
        blocks.append(next(_copies(db, found, mind, block), as_written) if is_marker else as_written)
    return blocks


def lost_blocks(db: Snapshot, number: str) -> list[MindBlock]:
    """The markers whose text is neither in the compacted file nor in a commit that can be read."""
    vocabulary = db.settings.vocabulary
    return [whole.block for whole in whole_blocks(db, number) if whole.mind.is_compacted(whole.block, vocabulary)]


def is_in_compacted_file(db: Snapshot, found: Session, block_words: str) -> bool:
    """Whether the compacted file holds this block, word for word."""
    file = db.readable(found.compacted_path)
    return file is not None and block_words in file.source.composed.text


def _copies(db: Snapshot, found: Session, mind: Mind, marker: MindBlock) -> Iterator[WholeBlock]:
    """The copies of a compacted block, the best first. One with another heading counts, since that may be mended."""
    heading = mind.words(marker.heading)
    for file, holder in _holders(db, found):
        copies = [block for block in reversed(holder.by_number.get(marker.number, ())) if block.sections]
        for copy in sorted(copies, key=lambda block: holder.words(block.heading) != heading):
            yield WholeBlock(file, holder, copy, marker)


def _holders(db: Snapshot, found: Session) -> Iterator[tuple[File, Mind]]:
    """The compacted file, and then the mind file's own past, the newest first."""
    if file := db.readable(found.compacted_path):
        yield file, blocks_of(file)
    for change in reversed(changes_of(db, found.mind_path)):
        if change.new_blob:
            file = version(db, found.mind_path, change.new_blob)
            yield file, mind_of(file)
