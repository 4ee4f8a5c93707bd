"""Completing the parts of a mind block."""

import re
from collections.abc import Iterator

from mindlint.config.vocabulary import language_of
from mindlint.db.snapshot import Snapshot
from mindlint.sessions.markers import next_pause_path
from mindlint.sessions.mind import Mind, MindBlock, Section, number_after
from mindlint.sessions.new_blocks import filled
from mindlint.sessions.new_mind import empty_block
from mindlint.sessions.reading import Reading
from mindlint.text.span import Span
from mindlint.text.words import unaccented
from mindlint_lsp.features.completion.offers import Completion, Cursor, completing
from mindlint_lsp.features.completion.paths import run_paths


def in_mind(db: Snapshot, found: Reading, cursor: Cursor) -> Iterator[Completion]:
    for block in found.mind.blocks:
        for section in block.sections.values():
            if section.body.start < cursor.offset <= section.body.end:
                yield from _empty_mark(db, found.mind, section, cursor)
                if section.letter == "D":
                    yield from _labels(db, found.mind, block, cursor)
    yield from run_paths(db, cursor, found)
    yield from _next_block(db, found, cursor)


def _matched_by(word: str, typed: str) -> str:
    """Both spellings, since the editor goes on filtering as more is typed. Some editors compare only the start."""
    spellings = [unaccented(word), word] if typed.isascii() else [word, unaccented(word)]
    return " ".join(dict.fromkeys(spellings))


def _labels(db: Snapshot, mind: Mind, block: MindBlock, cursor: Cursor) -> Iterator[Completion]:
    vocabulary = db.settings.vocabulary
    span, labels = completing(cursor, vocabulary.offered_labels(language_of(mind.text)))
    lead = mind.text[cursor.line.start : span.start]
    is_in_brackets = re.search(r"(?<![\w\]!\[])\[$", lead) is not None
    is_awaited = any(
        item.span.touches(span.start) and not vocabulary.labels.first(item.own_text(mind.document))
        for item in mind.items(block, "D", vocabulary)
    )
    typed, closer = span.of(mind.text), "]" if is_in_brackets else ""
    if cursor.after.startswith(closer):  # one that the editor has added is written again, to leave the cursor past it
        span = Span(span.start, span.end + len(closer))
    for label in labels:
        matched_by = _matched_by(label, typed)
        yield Completion(
            label, span, "label", text=label + closer, matched_by=matched_by, is_sure=is_in_brackets and is_awaited
        )


def _empty_mark(db: Snapshot, mind: Mind, section: Section, cursor: Cursor) -> Iterator[Completion]:
    """Offered where the section has nothing but the start of the mark. The editor may have closed its bracket."""
    mark, typed = db.settings.vocabulary.written("empty", language_of(mind.text))[0], cursor.before
    others = (Span(section.body.start, cursor.line.start), Span(cursor.line.end, section.body.end))
    is_alone = cursor.after.strip() in ("", mark[-1]) and not any(map(mind.content, others))
    if is_alone and any(unaccented(spelling).startswith(unaccented(typed)) for spelling in (mark, mark[1:])):
        detail = "this section has nothing to say"
        matched_by = _matched_by(mark, typed)
        yield Completion(mark, cursor.line, "mark", detail, matched_by=matched_by, is_sure=typed == mark[0])


def _next_block(db: Snapshot, found: Reading, cursor: Cursor) -> Iterator[Completion]:
    """Offered on a line of its own, under the marker and above the top block."""
    mind, line, typed = found.mind, cursor.line, cursor.before.upper()
    blocks = [block for block in mind.blocks if block.heading.start != line.start or mind.content(block.body)]
    start = mind.top_marker.end if mind.top_marker else mind.content_start
    end = blocks[0].heading.start if blocks else len(mind.text) + 1
    number = number_after(blocks)
    label = f"## MIND-{number}"
    is_begun = label.startswith(typed) or label.removeprefix("## ").startswith(typed)
    if start <= line.start < end and is_begun and not cursor.after.strip():
        language = language_of(mind.text)
        text = filled(empty_block(db, number, language), db, found.session.number)
        empty = db.settings.vocabulary.written("empty", language)[0]
        is_spaced = mind.text.startswith("\n\n", line.end)
        text = text.removesuffix("\n") if is_spaced else text
        detail = "the next block, with all five sections"
        if len(blocks) > found.session.pauses and (marker := next_pause_path(db, found.session)):
            detail += f"; it needs the pause marker {marker.rpartition('/')[2]}, which a quick fix creates"
        yield Completion(label, line, "block", detail, text, blank=empty, is_sure=typed.startswith("##"))
