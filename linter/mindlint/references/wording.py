"""What the words around a path say of it. The word lists are in data/words/references.json."""

from mindlint.db.file import File
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import known_words, word_lists

_NEARBY = 400
_VERB_REACH = 60
_CODE_OR_PATH = lazy(r"`[^`\s]*`|(?<![A-Za-z0-9_.-])[A-Za-z0-9_.-]*/[A-Za-z0-9_./-]+")
_CLAUSE_END = lazy(r"[|;\u2192\u3002]|\. ")
_PARTICIPLE_AND_NEXT = lazy(r"(?i)\b([a-z]+ed) ([a-z]+)\b")
_LIST_OR_FENCE_LINE = lazy(r"\s*(?:[-*+] |[0-9]+[.)] |```|$)")
_LINES_TO_A_LEAD_IN = 12


def _sides(file: File, span: Span) -> tuple[str, str]:
    line = file.source.line_at(span.start)
    before = file.text[max(line.start, span.start - _NEARBY) : span.start]
    return before, file.text[span.end : min(line.end, span.end + _NEARBY)]


def _prose(file: File, span: Span) -> str:
    """The line without its paths: a file called `deleted-items.ts` tells of no removal."""
    return _CODE_OR_PATH.sub(" # ", "#".join(_sides(file, span)))


def _clause_before(file: File, span: Span) -> str:
    return _CLAUSE_END.split(_CODE_OR_PATH.sub("", _sides(file, span)[0]))[-1][-_VERB_REACH:]


def tells_of_removal(file: File, span: Span) -> bool:
    before, after = _sides(file, span)
    if before.count("~~") % 2 or (after.startswith(("` was ", "` were ")) and " now " in after):
        return True
    prose, removal = _prose(file, span), known_words("removal")
    if not removal.first(prose):
        return False
    # In "deleted rows are purged by ...", it is the rows that were deleted.
    joining = word_lists()["after-a-verb"]
    prose = _PARTICIPLE_AND_NEXT.sub(
        lambda two: two[0] if two[2].lower() in joining or two[2].endswith("ly") else two[2], prose
    )
    return removal.first(prose) is not None


def is_optional(file: File, span: Span) -> bool:
    return known_words("optional").first(_prose(file, span)) is not None


def is_example(file: File, span: Span) -> bool:
    return known_words("example").first(_prose(file, span)) is not None


def opens_a_sample(file: File, span: Span) -> bool:
    """A citation at the start of a quoted sentence shows how to write one."""
    return file.text[span.start - 1 : span.start] == '"' and file.text[span.end : span.end + 1] == ":"


def tells_to_write(file: File, span: Span) -> bool:
    """The last verb before the path decides: in "to create a report, run x", x is run."""
    clause = _clause_before(file, span)
    is_made = _sides(file, span)[1].lstrip("` ").startswith(("is ", "are ", "(", "will be "))
    if is_made and known_words("writing").first(_prose(file, span)):
        return True
    return known_words("writing").last_start(clause) > known_words("reading").last_start(clause)


def tells_to_use(file: File, span: Span, *, in_shell: bool) -> bool:
    """The verb comes shortly before the path, or ends the line that leads into its list or fence."""
    if known_words("reading").first(_clause_before(file, span)):
        return True
    number = file.source.line_of(span.start)
    if not in_shell and not _LIST_OR_FENCE_LINE.match(_sides(file, span)[0]):
        return False
    above = (
        file.source.line_span(n).of(file.text) for n in range(number - 1, max(number - _LINES_TO_A_LEAD_IN, 0), -1)
    )
    lead_in = next((line.strip("* ") for line in above if not _LIST_OR_FENCE_LINE.match(line)), "")
    return lead_in.endswith((":", "\uff1a")) and len(lead_in) < _VERB_REACH and known_words("reading").opens(lead_in)
