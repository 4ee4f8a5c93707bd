"""`mindlint mind-add`."""

import re
from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.sessions import locked_mind, read_draft, require_budget, with_draft
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.engine.session_checks import check_session
from mindlint.errors import RefusedError
from mindlint.output.text import finding_lines
from mindlint.rules.checks import LAST_PAUSE_CHECK
from mindlint.sessions.budget import MIND_KEY, kilobytes
from mindlint.sessions.mind import Mind, draft_of, mind_of
from mindlint.sessions.new_blocks import filled
from mindlint.syntax.document import Document
from mindlint.system.disk import check_size
from mindlint.text.source import Source
from mindlint.text.span import Edit, Span, splice
from mindlint.text.words import plural


def run(options: Namespace) -> int:
    draft = read_draft(options.draft)
    with locked_mind(options) as held:
        db, found = held.db, held.session
        require_budget(db, found, draft=True)
        file = held.open_file()
        view = with_draft(db, found.number, options.draft, draft)
        report, _ = check_session(view, LAST_PAUSE_CHECK)
        for line in finding_lines(report.diagnostics):
            print(line)
        if report.exit_code():
            raise RefusedError("the draft fails its checks, so nothing was changed")
        mind = mind_of(file)
        if len(mind.blocks) > found.pauses:
            counts = f"{plural(len(mind.blocks), 'block')} for {plural(found.pauses, 'pause file')}"
            raise RefusedError(f"there are {counts} already; write the pause's marker first, or edit the top block")
        assert view.focus
        assert view.focus.draft
        number = mind.next_number()
        result = _with_block_on_top(file, _as_block(db, draft_of(view.file(view.focus.draft)), number))
        held.write(result.data, replacing=file)
    say(f"Added MIND-{number} to {found.mind_path}.")
    if result.clean_size > (kilobytes(db, MIND_KEY) or float("inf")) * 1024:
        say(f"The file is now over `{MIND_KEY}`: commit, then run `mindlint mind-compact --session {found.number}`.")
    return 0


def _as_block(db: Snapshot, draft: Mind, number: int) -> str:
    """What is quoted in code is not filled in. A comment above the heading goes under it, into the block."""
    block, text = draft.blocks[0], draft.text
    blanks = re.compile(r"\{\{(?:TS|HEAD)\}\}").finditer(text, block.heading.start)
    edits = [
        Edit(Span(*blank.span()), filled(blank.group(), db, ""))
        for blank in blanks
        if blank.start() < block.heading.end or not draft.document.in_code(blank.start())
    ]
    if lead := text[: block.heading.start].strip():
        edits.append(Edit(Span(block.heading.end, block.heading.end), f"\n\n{lead}"))
    return splice(text, [Edit(Span(0, block.heading.start), ""), Edit(block.name, f"MIND-{number}"), *edits])


def _with_block_on_top(file: File, block: str) -> Source:
    old, text = mind_of(file), file.text
    place = old.blocks[0].heading.start if old.blocks else len(text)
    lead = "" if not place or text.endswith("\n\n", 0, place) else "\n" if text.endswith("\n", 0, place) else "\n\n"
    result = file.source.edited([Edit(Span(place, place), lead + block.strip() + ("\n\n" if old.blocks else "\n"))])
    check_size(len(result.data))
    new = Mind(Document(result.text))
    kept = [new.words(block.span) for block in new.blocks[1:]] == [old.words(block.span) for block in old.blocks]
    is_in_place = new.blocks and not (new.top_marker and new.blocks[0].heading < new.top_marker)
    if not kept or not is_in_place or new.content_start != old.content_start:
        raise RefusedError(
            "the result would not hold every old block and one more; run `mind-check`, and mend the file"
        )
    return result
