"""The text that a file will hold once a tool has written it."""

from mindlint.commands.hook.writes import Hunk, Insertion, Replacement, Step, Whole
from mindlint.text.source import Source, line_starts, with_lf
from mindlint.text.span import Edit, Span, splice

# The tools let plain quotes and dashes match typographic ones.
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u00a0", "''\"\"-- ")


def draft_of(saved: Source, steps: list[Step]) -> Source | None:
    """The file after these steps, saved as it is now. None where the tool itself will refuse."""
    text, done = saved.text, 0
    for step in steps:
        if isinstance(step, Whole):
            saved = saved.retyped(step.new)
            text = saved.text
            continue
        edits = _edits(text, step, done)
        if not edits:
            return None
        text, done = splice(text, edits), edits[0].span.start + len(edits[0].text)
    if text == saved.text:
        return saved
    if saved.first_bad_byte or not _is_encodable(text):
        return Source(text.encode("utf-8", "surrogateescape" if saved.first_bad_byte else "surrogatepass"))
    return saved.edited([Edit(Span(0, len(saved.text)), text)])


def _is_encodable(text: str) -> bool:
    return Source.of(text).first_bad_byte is None


def _edits(text: str, step: Replacement | Insertion | Hunk, done: int) -> list[Edit]:
    new = with_lf(step.new)
    match step:
        case Insertion(after_line=line):
            return [_insertion(text, new, line)]
        case Replacement(old=""):
            return [] if text.strip() else [Edit(Span(0, len(text)), new)]
        case Replacement():
            found = occurrences(text, with_lf(step.old))
            return [Edit(span, new) for span in (found if step.every else found[:1])]
        case Hunk(old=""):
            return [_insertion(text, new, None)]
    for anchor in step.anchors:
        done = next((span.end for span in _alike_lines(text, f"{anchor}\n") if span.start >= done), done)
    found = [span for span in _alike_lines(text, step.old) if span.start >= done]
    return [Edit(found[-1 if step.at_end else 0], new)] if found else []


def _insertion(text: str, new: str, after_line: int | None) -> Edit:
    """New text on lines of its own."""
    at = sum(len(line) + 1 for line in text.split("\n")[:after_line])
    if at < len(text):
        return Edit(Span(at, at), new.removesuffix("\n") + "\n")
    return Edit(Span(len(text), len(text)), f"\n{new}" if text and not text.endswith("\n") else new)


def occurrences(text: str, part: str) -> list[Span]:
    """Where a tool finds this text: as it is, or else with other quotes, or else with other indentation."""
    return _exact(text, part) or _exact(text.translate(_PLAIN), part.translate(_PLAIN)) or _alike_lines(text, part)


def _exact(text: str, part: str) -> list[Span]:
    found = [Span(0, 0)]
    while part and (start := text.find(part, found[-1].end)) >= 0:
        found.append(Span(start, start + len(part)))
    return found[1:]


def _alike_lines(text: str, part: str) -> list[Span]:
    """The runs of whole lines that are those of `part`, but for quotes and the spaces at their ends."""

    def fenced(lines: list[str]) -> list[str]:
        return [f"\r{line.translate(_PLAIN).strip()}" for line in lines]

    lines, wanted = text.split("\n"), part.removesuffix("\n").split("\n")
    starts, plain = line_starts(lines), fenced(lines)
    numbers = {start: number for number, start in enumerate(line_starts(plain))}
    matches = _exact("\n".join([*plain, ""]), "\n".join([*fenced(wanted), ""]))
    line_end = 0 if part.endswith("\n") else 1
    return [Span(starts[numbers[m.start]], min(starts[numbers[m.end]] - line_end, len(text))) for m in matches]
