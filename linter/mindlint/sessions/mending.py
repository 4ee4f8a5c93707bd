"""Whether a change to an old block mends its faults, and does nothing else.

Each fault leaves some leeway: stretches that a mend may replace, and marks that it may add or take out. The leeway is
granted only for the kinds of fault that the change has made fewer, and all the other text must be as it was.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mindlint.config.vocabulary import Vocabulary
from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.secrets import secrets
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.conflicts import conflicts
from mindlint.markdown.invisible import invisible_runs
from mindlint.markdown.items import blocks_in
from mindlint.markdown.labels import label_slot, near_miss
from mindlint.markdown.team_fences import fence_matches, is_fenced
from mindlint.scope.session_layout import Session, session_of
from mindlint.sessions.fences import owner_quotes, ts_keys
from mindlint.sessions.item_text import label_of, may_mean_empty, name_key, name_of, unlabelled_items
from mindlint.sessions.masking import fits
from mindlint.sessions.mind import LETTERS, Mind, MindBlock, mind_of
from mindlint.sessions.placeholders import is_untouched, unanswered_prompts, unfilled_blanks
from mindlint.sessions.pointers import pointers_of
from mindlint.text.span import Span
from mindlint.text.words import DASHES, either, nfc


class Fault(NamedTuple):
    kind: str
    span: Span
    replaceable: Sequence[Span] = ()  # what a mend may rewrite; an empty span is a place where it may add text
    marks: str = "(?!)"  # a pattern for what a mend may add or take out anywhere in the block


def only_mends(db: Snapshot, old: File, old_span: Span, new: File, new_span: Span) -> bool:
    """Whether the new stretch is the old one with some of its faults mended."""
    before = _faults_within(db, old, old_span)
    if not before:
        return False
    fewer = Counter(fault.kind for fault in before) - Counter(fault.kind for fault in _faults_within(db, new, new_span))
    mended = [fault for fault in before if fault.kind in fewer]
    if not mended:
        return False
    ignored = re.compile("|".join([*{fault.marks for fault in mended}, r"\s"]), re.IGNORECASE)
    replaceable = sorted(span for fault in mended for span in fault.replaceable)
    pieces = [ignored.sub("", nfc(span.of(old.text))) for span in _outside(replaceable, old_span)]
    if not fits(pieces, ignored.sub("", nfc(new_span.of(new.text)))):
        return False
    return "label" not in fewer or _labels(db, old, old_span) <= _labels(db, new, new_span)


def _outside(holes: list[Span], whole: Span) -> Iterator[Span]:
    """The stretches before, between and after sorted holes, which may overlap or reach beyond the whole."""
    start = whole.start
    for hole in holes:
        yield Span(min(start, whole.end), min(max(hole.start, start), whole.end))
        start = max(start, hole.end)
    yield Span(min(start, whole.end), whole.end)


def _labels(db: Snapshot, file: File, span: Span) -> set[tuple[tuple[str, ...], str]]:
    """Each labelled item's name and label. Labelling one item is no reason to relabel the others."""
    mind, vocabulary = mind_of(file), db.settings.vocabulary
    blocks = (block for block in mind.blocks if span.start <= block.span.start < span.end)
    items = (item for block in blocks for item in mind.items(block, "D", vocabulary))
    labelled = ((item, label_of(mind, item, vocabulary)) for item in items)
    return {(name_key(name_of(mind, item, vocabulary)), label) for item, label in labelled if label}


def _faults_within(db: Snapshot, file: File, span: Span) -> list[Fault]:
    return [fault for fault in _faults(db, file) if fault.span.start < span.end and span.start < fault.span.end]


@query
def _faults(db: Snapshot, file: File) -> list[Fault]:
    session, mind = session_of(db, file.path), mind_of(file)
    assert session
    faults = [*_faults_of_text(db, file, mind), *_things_left_open(mind)]
    for block in mind.blocks:
        faults += _faults_of_sections(mind, block, db.settings.vocabulary)
        faults += _faults_of_items(db, session, mind, block)
        if is_untouched(db, session, mind, block):
            faults.append(Fault("untouched", block.name, [block.body]))
    return faults


def _faults_of_text(db: Snapshot, file: File, mind: Mind) -> Iterator[Fault]:
    def stripped_lines(span: Span) -> Span:
        return Span(file.source.line_at(span.start).start, file.source.line_at(span.end).end)

    yield from (Fault("conflict", span, [span]) for span in conflicts(file))
    yield from (Fault("invisible", span, marks=f"[{span.of(file.text)}]") for span in invisible_runs(file))
    for span in (*unfilled_blanks(mind), *unanswered_prompts(db, mind)):
        yield Fault("placeholder", span, [span])
    for secret in secrets(file):
        span = Span(secret.start, secret.end)
        yield Fault("secret", span, [span], marks="`")
    for match in re.finditer("[\udc00-\udcff]+", file.text):
        yield Fault("encoding", Span(*match.span()), [stripped_lines(Span(*match.span()))])
    yield from (Fault("ts key", span, [stripped_lines(span)]) for span in ts_keys(mind))
    for span, _ in owner_quotes(file, mind, db.settings.vocabulary):
        continued = re.compile(r"(?:\n[ \t]*>.*)*").match(file.text, stripped_lines(span).end)
        yield Fault("owner quote", span, [Span(stripped_lines(span).start, continued.end() if continued else span.end)])
    for table in db.settings.fences:
        if table.forbid and is_fenced(db, table, file):
            yield from (
                Fault(f"fence {table.name}", span, [stripped_lines(span)]) for span in fence_matches(db, table, file)
            )
    if mind.top_marker:  # a fault where it lies within a block, which then stands above it
        yield Fault("enclosure", mind.top_marker, [mind.top_marker])


def _things_left_open(mind: Mind) -> Iterator[Fault]:
    fences = [block.span for block in mind.document.blocks if block.kind == "fence" and not block.closed]
    for span in (*fences, *mind.open_comments(), *(part.span for part, _ in mind.swallowers())):
        yield Fault("left open", span, marks=r"[`~]|<!--|-->|</\w+>")


def _faults_of_sections(mind: Mind, block: MindBlock, vocabulary: Vocabulary) -> Iterator[Fault]:
    """The blank and missing sections. A missing one goes in before the next one, or has a wrong heading."""
    for letter in mind.lacking_sections(block, vocabulary):
        if section := block.sections.get(letter):
            yield Fault(f"section {letter}", section.title, [section.body])
        elif mind.is_compacted(block, vocabulary):
            yield Fault(f"section {letter}", block.name, [block.body])
        else:
            earlier = [block.sections[other].body for other in LETTERS if other < letter and other in block.sections]
            first_title = min((section.title.start for section in block.sections.values()), default=block.body.end)
            stretch = earlier[-1] if earlier else Span(block.body.start, first_title)
            parts = blocks_in(mind.document.root, stretch)
            places = [part.span if part.kind == "heading" else Span(part.start, part.start) for part in parts]
            yield Fault(f"section {letter}", block.name, [*places, Span(stretch.end, stretch.end)], marks="[#*:]")


def _faults_of_items(db: Snapshot, session: Session, mind: Mind, block: MindBlock) -> Iterator[Fault]:
    vocabulary, document = db.settings.vocabulary, mind.document
    label_marks = rf"{either(vocabulary.every_label)}|[\[\](){{}}`*|:,{DASHES}]"
    for item in unlabelled_items(mind, block, vocabulary):
        miss = near_miss(document, item, vocabulary.every_label)
        places = [miss.span if miss else None, label_slot(document, item, or_taken=True)]
        if may_mean_empty(mind, block, "D", vocabulary):
            places.append(item.span)
        yield Fault("label", item.span, list(filter(None, places)), label_marks)
    for item in mind.items(block, "E", vocabulary):
        pointers = pointers_of(db, session, mind, item)
        if not pointers:
            is_denial = may_mean_empty(mind, block, "E", vocabulary)
            yield Fault("no pointer", item.span, [item.span if is_denial else Span(item.span.end, item.span.end)])
        yield from (Fault(f"pointer {dead.path}", dead.span, [dead.span]) for dead in pointers if dead.is_dead)
