"""The edits that give a citation its new line numbers, wherever its paragraph repeats the old ones."""

from bisect import bisect_left

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.references.citations import REPEATS_LINK, Citation, citations, has_unread_numbers
from mindlint.references.drift import Drift
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Regions, Span
from mindlint.text.words import caseless, word_lists

_NUMBER = lazy(r"(?<![0-9A-KM-Za-z_.])[0-9]{1,8}(?![0-9A-Za-z_%]|\.[0-9])")
_NEARBY = 400


def renumbered(file: File, citation: Citation, drifts: list[Drift]) -> tuple[list[Edit], bool]:
    """The edits, and whether they surely leave no old number behind and change no other."""
    edits = [edit for drift in drifts for edit in drift.edits()]
    new_numbers = {edit.span.of(file.text): edit.text for edit in edits if edit.span.of(file.text) != edit.text}
    is_whole = not has_unread_numbers(file, citation)
    block = file.document.prose_blocks.around(citation.span.start) or file.source.line_at(citation.span.start)
    label = _label_before(file, citation)
    nearby = max(block.start, citation.span.start - _NEARBY), min(block.end, citation.span.end + _NEARBY)
    for number in _NUMBER.finditer(file.text, *nearby):
        if number[0] not in new_numbers or number.start() in _cited(file):
            continue
        in_label = label is not None and label.touches(number.start())
        lead = caseless(file.text[max(number.start() - 10, 0) : number.start()]).rstrip(" ~")
        if in_label or lead.endswith(tuple(word_lists()["line"])):
            edits.append(Edit(Span(*number.span()), new_numbers[number[0]]))
        is_whole = is_whole and in_label
    return sorted(edits), is_whole


@query
def _cited(file: File) -> Regions:
    """The numbers that are citations in their own right."""
    return Regions(citation.span for citation in citations(file) if citation.place != REPEATS_LINK)


def _label_before(file: File, citation: Citation) -> Span | None:
    """The label of the link whose target the citation is."""
    inlines = file.document.inlines
    stop = bisect_left(inlines, citation.span.start, key=lambda inline: inline.start)
    around = (link for link in inlines[max(stop - 10, 0) : stop] if link.kind == "link")
    return next(
        (Span(link.start, link.inner_start) for link in around if link.inner.touches(citation.span.start)), None
    )
