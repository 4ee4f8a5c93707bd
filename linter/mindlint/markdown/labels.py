"""Labels on the items of a discussion: finding a near miss, and where a new one goes."""

import re
from typing import NamedTuple

from mindlint.markdown.items import Item
from mindlint.markdown.marks import CHECKBOX
from mindlint.syntax.document import Document
from mindlint.syntax.tree import cells
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import bare, caseless, nearest

_WORD = lazy(r"(?:[^\W_]|[\u0300-\u036f])+")
_BRACKETS = ("[]", "()", "{}", "``", "**", "||", "\u3010\u3011", "\uff08\uff09")
_WAITING = lazy(r"[\s?.\u2026_-]*")
_BRACKETED = lazy(r"(?<!\])\[([^\[\]\n]{0,40})\](?![(\[])")
_MOST_WORDS = 300


class MisspeltLabel(NamedTuple):
    span: Span
    label: str
    certain: bool  # the label's own words, set off as a label is


def near_miss(document: Document, item: Item, labels: list[str]) -> MisspeltLabel | None:
    """The words of the item that are likeliest meant as one of the labels."""
    text = document.visible
    words = [Span(*word.span()) for own in item.own for word in _WORD.finditer(text, *own)][:_MOST_WORDS]
    by_bare_form = {bare(label).replace(" ", ""): label for label in labels}
    misses = []
    for length in range(1, max(len(bare(label).split()) for label in labels) + 1):
        for first, last in zip(words, words[length - 1 :], strict=False):
            span = Span(first.start, last.end)
            around = (
                text[max(span.start - 3, 0) : span.start].rstrip()[-1:] + text[span.end : span.end + 3].lstrip()[:1]
            )
            if label := by_bare_form.get(bare(span.of(text)).replace(" ", "")):
                if caseless(span.of(text)) != caseless(label):  # or it is a plain word, which happens to be a label
                    misses.append(MisspeltLabel(span, label, around in _BRACKETS))
            elif around in _BRACKETS and (label := _slip_for(span.of(text), labels)):
                misses.append(MisspeltLabel(span, label, False))
    return max(misses, key=lambda miss: miss.certain, default=None)


def _slip_for(written: str, labels: list[str]) -> str | None:
    """The label that this misspells. A word that opens otherwise, such as `unsettled`, may mean the opposite."""
    return nearest(written, (label for label in labels if bare(label)[:1] == bare(written)[:1]), 0.8)


def label_slot(document: Document, item: Item, *, or_taken: bool = False) -> Span | None:
    """The inside of a `[]`, or a cell, that is empty or holds a `?`. With `or_taken`, any brackets will do."""
    text = document.text
    matches = (match for own in item.own for match in _BRACKETED.finditer(text, *own))
    # `[ ]` at the start is a check box, and `items[]` is code.
    brackets = [
        Span(*match.span(1))
        for match in matches
        if not (match.start() == item.own[0].start and match[1] in (" ", "x"))
        and not text[match.start() - 1].isalnum()
        and not document.in_code(match.start())
    ]
    row = cells(item.block) if item.is_row else []
    waiting = (span for span in (*brackets, *row[1:]) if _WAITING.fullmatch(text, *span))
    return next(waiting, brackets[0] if or_taken and brackets else None)


def labelling(document: Document, item: Item, label: str) -> Edit:
    """Puts the label where a place waits for it, or after the item's bold name, or else first."""
    if slot := label_slot(document, item):
        is_cell = slot.start > 0 and document.text[slot.start - 1] == "|"
        return Edit(slot, f" {label} " if is_cell else label)
    start = item.own[0].start if item.own else item.head(document).end
    lead = re.compile(rf"(?:{CHECKBOX} )?(\*\*[^\n]+?\*\*)?").match(document.text, start)
    end = lead.end() if lead else start
    return Edit(Span(end, end), f" [{label}]" if (lead and lead[1]) or not item.own else f"[{label}] ")
