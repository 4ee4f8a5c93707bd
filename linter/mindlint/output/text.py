"""The default format: each finding with its source line, underlined."""

import sys
from collections.abc import Iterator
from unicodedata import category, east_asian_width

from mindlint.engine.diagnostic import Diagnostic, Report
from mindlint.output.concise import headline
from mindlint.output.summary import summary_lines
from mindlint.output.terminal import Palette, escaped

_SMALLEST_GROUP = 3
_PLACES_LISTED = 20
_CONTEXT_CHARS = 60
_AS_EMOJI = "\ufe0f"  # widens the symbol before it


def render(report: Report) -> str:
    return "\n".join([*finding_lines(report.diagnostics), *summary_lines(report)])


def finding_lines(diagnostics: list[Diagnostic]) -> Iterator[str]:
    """Findings with one cause are shown once, with a list of the other places."""
    paint = Palette()
    groups: dict[tuple[str, ...], list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        groups.setdefault(_cause(diagnostic), []).append(diagnostic)
    for diagnostic in diagnostics:
        group = groups[_cause(diagnostic)]
        if len(group) < _SMALLEST_GROUP:
            yield from _finding(diagnostic, [], paint)
        elif diagnostic is group[0]:
            yield from _finding(diagnostic, group[1:], paint)


def _cause(diagnostic: Diagnostic) -> tuple[str, ...]:
    return diagnostic.rule, diagnostic.severity, diagnostic.cause


def _finding(diagnostic: Diagnostic, others: list[Diagnostic], paint: Palette) -> Iterator[str]:
    yield headline(diagnostic, paint)
    number = f"{diagnostic.range.line:>4}"
    margin = " " * len(number)
    before, marked, after = diagnostic.excerpt
    if before or marked or after:
        before = _printed(before if len(before) <= _CONTEXT_CHARS else "..." + before[-_CONTEXT_CHARS:])
        after = _printed(after if len(after) <= _CONTEXT_CHARS else after[:_CONTEXT_CHARS] + "...")
        marked = _printed(marked)
        underline = paint(diagnostic.severity, "^" * max(_width(marked), 1))
        yield f"{paint('faint', f'{number} |')} {before}{marked}{after}"
        yield f"{paint('faint', f'{margin} |')} {' ' * _width(before)}{underline}"
    notes = [("help", diagnostic.help)] if diagnostic.help else []
    notes += [("see", f"{place.path}:{place.range.line}: {place.message}") for place in diagnostic.related]
    notes += [("also", f"{other.path}:{other.range.line}:{other.range.column}") for other in others[:_PLACES_LISTED]]
    if len(others) > _PLACES_LISTED:
        notes.append(("also", f"{len(others) - _PLACES_LISTED} more places; `--format concise` lists them all"))
    yield from (f"{margin} {paint('faint', '=')} {paint('bold', label + ':')} {escaped(note)}" for label, note in notes)
    yield ""


def _printed(text: str) -> str:
    """As the console will print it, so that the underline falls in the right place."""
    encoding = sys.stdout.encoding or "utf-8"
    return escaped(text.replace("\t", "    ")).encode(encoding, "backslashreplace").decode(encoding)


def _width(text: str) -> int:
    """In a terminal's columns. `wcwidth` would take as long to import as a run with nothing changed takes in all."""
    if text.isascii():
        return len(text)
    spacing = [char for char in text if category(char) not in ("Mn", "Me", "Cf") or char == _AS_EMOJI]
    return len(spacing) + sum(east_asian_width(char) in "WF" for char in spacing)
