"""`mindlint mind-pause`."""

import os
from argparse import Namespace
from contextlib import closing

from mindlint.commands.locating import say
from mindlint.commands.locked_mind import LockedMind, locked_mind
from mindlint.commands.sessions import print_checks, read_draft, require_budget, with_draft
from mindlint.db.file import File
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.session_checks import check_session
from mindlint.engine.sweep import with_sweep
from mindlint.errors import RefusedError, StateError
from mindlint.output.text import finding_lines
from mindlint.rules.checks import LAST_PAUSE_CHECK
from mindlint.scope.session_layout import Session
from mindlint.sessions.compacted import whole_blocks
from mindlint.sessions.items import is_open, named_items
from mindlint.sessions.markers import new_pause_marker, pause_without_block
from mindlint.sessions.mind import counts_in_words, mind_of
from mindlint.sessions.new_blocks import with_draft_on_top
from mindlint.text.source import Source
from mindlint.text.words import nearest


def run(options: Namespace) -> int:
    draft = read_draft(options.draft)
    with locked_mind(options) as held:
        found = held.session
        require_budget(held.db, found)
        file = held.open_file()
        view = with_draft(held.db, found.number, options.draft, draft, whole_files=True)
        _refuse_if_faulty(view, found, file)
        done = _write(held, file, with_draft_on_top(view, file))
        with closing(held.db.reopened().focused(Focus(found.number))) as after:
            report, verdicts = check_session(after, LAST_PAUSE_CHECK)
            print_checks(report, verdicts, after)
            say(done)
            _tell_of_items(after, found)
    if report.exit_code():
        say("The pause is saved, so don't run it again. Mend the errors above in the files themselves.")
    return report.exit_code()


def _refuse_if_faulty(view: Snapshot, found: Session, file: File) -> None:
    report, _ = check_session(view, LAST_PAUSE_CHECK)
    whole, leaks = with_sweep(report, view, found.number)
    if report.exit_code() or leaks:
        print(*finding_lines(whole.diagnostics), sep="\n")
        cause = "the draft fails its checks" if report.exit_code() else "the session holds a secret"
        raise RefusedError(f"{cause}, so nothing was written")
    mind = mind_of(file)
    if len(mind.blocks) > found.pauses + 1:
        counts = counts_in_words(mind, found.pauses)
        missing = new_pause_marker(view, found, mind.next_number()).path
        raise RefusedError(f"there are {counts}, so nothing was written; an earlier pause lacks its marker, {missing}")


def _write(held: LockedMind, file: File, result: Source) -> str:
    """Writes the marker and then the block, and says what it did. A marker left without a block is taken up."""
    number = mind_of(file).next_number()
    if waiting := pause_without_block(held.db, held.session, mind_of(file)):
        held.replace(file, result)
        return f"Added MIND-{number} to {file.path}. Its marker is {waiting}, which had no block."
    marker = new_pause_marker(held.db, held.session, number)
    held.create(marker.path, Source.of(marker.text))
    try:
        held.replace(file, result)
    except StateError:
        os.unlink(os.path.join(held.db.root, marker.path))
        raise
    return f"Wrote {marker.path}, and added MIND-{number} to {file.path}."


def _tell_of_items(db: Snapshot, found: Session) -> None:
    """Names what waits on the owner and is not in the new block, and what that block settles under a wrong name."""
    blocks, items = whole_blocks(db, found.number), named_items(db, found.number)
    left_out = [item for item in items if item.holder is not blocks[-1] and is_open(db, item)]
    for item in left_out:
        if db.settings.vocabulary.is_a("waiting_labels", item.label):
            say(f'Still {item.label}, and not in this block: "{item.name}" ({item.holder.block.title}).')
    for item in items:
        settles_nothing = item.raised_at == len(blocks) - 1 and not is_open(db, item)
        if settles_nothing and (near := nearest(item.name, (other.name for other in left_out), 0.6)):
            say(f'"{near}" stays open. If "{item.name}" is the same item, give it that name in the top block.')
