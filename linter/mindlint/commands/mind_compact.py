"""`mindlint mind-compact`."""

from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.locked_mind import LockedMind, locked_mind
from mindlint.commands.sessions import parsed_file, require_budget
from mindlint.db.file import File
from mindlint.errors import RefusedError, StateError
from mindlint.sessions.budget import MIND_KEY, kilobytes
from mindlint.sessions.compacted import is_in_compacted_file
from mindlint.sessions.compacting import compaction
from mindlint.sessions.mind import Mind, MindBlock, mind_of
from mindlint.sessions.new_blocks import after_a_blank_line
from mindlint.syntax.document import Document
from mindlint.system.disk import check_size
from mindlint.text.source import Source
from mindlint.text.span import Edit


def run(options: Namespace) -> int:
    with locked_mind(options) as held:
        db = held.db
        require_budget(db, held.session)
        file = held.open_file()
        limit = (kilobytes(db, MIND_KEY) or 0) * 1024
        chosen, marker, size, refusal = compaction(db, file, limit)
        if chosen:
            _set_aside(held, file, chosen)  # first, so that a kill between the two writes loses nothing
            held.replace(file, file.source.edited(Edit(block.body, marker) for block in chosen))
            titles = ", ".join(block.title for block in chosen)
            say(f"Compacted {titles} in {file.path}. The text is now in {held.session.compacted_path}.")
    if size > limit:
        refusal = refusal or "no block is left to compact: block 0 and the top block always stay whole"
        raise RefusedError(
            f"the mind file has {size:,} bytes, over `{MIND_KEY}`, and mindlint refuses to go on: {refusal}"
        )
    say(f"The mind file has {size:,} bytes, within `{MIND_KEY}`.")
    return 0


def _set_aside(held: LockedMind, file: File, blocks: list[MindBlock]) -> None:
    """Appends the blocks to the compacted file, but for those that an interrupted run has put there."""
    db, path, mind = held.db, held.session.compacted_path, mind_of(file)
    new = [block for block in blocks if not is_in_compacted_file(db, held.session, mind.words(block.span))]
    if not new:
        return
    old = parsed_file(db, path) if db.tree.exists(path) else None
    source = old.source if old else Source.of("")
    addition = "\n".join(block.span.of(file.text).strip() + "\n" for block in new)
    result = source.edited([after_a_blank_line(source.text, len(source.text), addition)])
    check_size(len(result.data))
    written = Mind(Document(result.text, front_matter=False), all_content=True)
    if [written.words(block.span) for block in written.blocks[-len(new) :]] != [mind.words(b.span) for b in new]:
        raise StateError(path, "a fence or comment left open would hide the blocks added to it; nothing was changed")
    if old:
        held.replace(old, result)
    else:
        held.create(path, result)
