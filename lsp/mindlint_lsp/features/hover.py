"""What is at the other end of a reference."""

import re
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import section_under
from mindlint.text.span import Span
from mindlint_lsp.features.symbols import title_of
from mindlint_lsp.features.targets import ConstantName, Target, UnitName

_MOST_LINES = 15
_LINES_AFTER_ONE = 4
_LONGEST_LINE = 2000


class Passage(NamedTuple):
    text: str
    language: str = "text"


def hover(db: Snapshot, target: Target) -> list[Passage]:
    reference, place, file = target.reference, target.place, db.readable(target.path)
    if isinstance(reference, ConstantName):
        home = f"{file.path}:{file.source.line_of(place.start)}" if file and place else "a count of files"
        return [Passage(f"{reference.constant.name} = {reference.constant.home.value}\nfrom {home}")]
    if isinstance(reference, UnitName):
        return [Passage(_about_unit(reference))]
    if not file:
        return []
    if file.markdown and reference.kind != "citation":
        section = section_under(file, place.start) if place else Span(0, len(file.text))
        return [Passage(file.path), _excerpt(file, *_lines_of(file, section))]
    if not place:
        return [Passage(file.path)]
    first, last = _lines_of(file, place)
    return [Passage(f"{file.path}:{first}"), _excerpt(file, first, last if last > first else first + _LINES_AFTER_ONE)]


def _about_unit(name: UnitName) -> str:
    unit, group = name.unit, name.pack.group_of(name.unit.file.path)
    needs = [*group.needs[unit.id], *(f"{other} (unknown)" for other in group.unknown_needs(unit.id))]
    return f"{title_of(unit.file, unit.title)}\ndepends on: {', '.join(needs) or 'nothing'}"


def _lines_of(file: File, span: Span) -> tuple[int, int]:
    return file.source.line_of(span.start), file.source.line_of(max(span.end - 1, span.start))


def _excerpt(file: File, first: int, last: int) -> Passage:
    """Whole lines only: a secret that was cut in two would not be known for one when the answer is redacted."""
    spans = map(file.source.line_span, range(first, min(last, first + _MOST_LINES - 1) + 1))
    lines = (span.of(file.text) if span.end - span.start <= _LONGEST_LINE else "[a long line]" for span in spans)
    return Passage("\n".join(lines).rstrip(), re.sub(r"\W", "", file.name.rpartition(".")[2]))
