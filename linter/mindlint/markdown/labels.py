"""Labels on the items of a discussion: finding a near miss, and where a new one goes."""

import re
from typing import NamedTuple

from mindlint.markdown.items import Item
from mindlint.syntax.document import Document
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import bare, nearest

_WORD = lazy(r"(?:[^\W_]|[\u0300-\u036f])+")
_BRACKETS = ("[]", "()", "{}", "``", "**", "||", "\u3010\u3011", "\uff08\uff09")
_MOST_WORDS = 300


class NearMiss(NamedTuple):
    span: Span
    label: str
    certain: bool  # the label's own words, set off as a label is


def near_miss(document: Document, item: Item, labels: list[str]) -> NearMiss | None:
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
                misses.append(NearMiss(span, label, around in _BRACKETS))
            elif around in _BRACKETS and (label := nearest(span.of(text), labels, 0.8)):
                misses.append(NearMiss(span, label, False))
    return max(misses, key=lambda miss: miss.certain, default=None)


def labelling(document: Document, item: Item, label: str) -> Edit:
    """Puts the label after the item's bold name, or else first."""
    start = item.own[0].start if item.own else item.head(document).end
    lead = re.compile(r"(?:\[[ xX]\] )?(\*\*[^\n]+?\*\*)?").match(document.text, start)
    end = lead.end() if lead else start
    return Edit(Span(end, end), f" [{label}]" if (lead and lead[1]) or not item.own else f"[{label}] ")
