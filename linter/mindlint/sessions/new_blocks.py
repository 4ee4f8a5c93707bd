"""The text of a new mind block, and of a mind file with that block on top."""

import re
import time

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import RefusedError
from mindlint.sessions.mind import Mind, blocks_of, mind_of
from mindlint.syntax.document import Document
from mindlint.system.disk import check_size
from mindlint.text.source import Source
from mindlint.text.span import Edit, Span, splice


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M")


def filled(text: str, db: Snapshot, session: str) -> str:
    """The text with the session's number, the time and the commit in its blanks."""
    if "{{HEAD}}" in text:
        text = text.replace("{{HEAD}}", (db.history.head or "")[:8] or "no-commit")
    return text.replace("{{N}}", session).replace("{{TS}}", now())


def _as_block(db: Snapshot, draft: Mind, number: int) -> str:
    """A draft with its number and blanks filled in, but for those quoted in code. A comment above it moves into it."""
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


def after_a_blank_line(text: str, place: int, addition: str) -> Edit:
    """Inserts a block of markdown, with the line ends that it needs before it."""
    lead = "" if not place or text.endswith("\n\n", 0, place) else "\n" if text.endswith("\n", 0, place) else "\n\n"
    return Edit(Span(place, place), lead + addition)


def with_draft_on_top(db: Snapshot, file: File) -> Source:
    """The mind file with the draft in focus as its next block. It is refused if that would hide an old one."""
    assert db.focus
    assert db.focus.draft
    old, text = mind_of(file), file.text
    block = _as_block(db, blocks_of(db.file(db.focus.draft)), old.next_number())
    place = old.blocks[0].heading.start if old.blocks else len(text)
    result = file.source.edited([after_a_blank_line(text, place, block.strip() + ("\n\n" if old.blocks else "\n"))])
    check_size(len(result.data))
    new = Mind(Document(result.text))
    kept = [new.words(block.span) for block in new.blocks[1:]] == [old.words(block.span) for block in old.blocks]
    is_in_place = new.blocks and not (new.top_marker and new.blocks[0].heading < new.top_marker)
    if not kept or not is_in_place or new.content_start != old.content_start:
        raise RefusedError(
            "the result would not hold every old block and one more; run `mind-check`, and mend the file"
        )
    return result
