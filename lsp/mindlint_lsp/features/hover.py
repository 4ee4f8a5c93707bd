"""What is at the other end of a pointer."""

import re

from mindlint.constants.declared import Constant
from mindlint.db.file import File
from mindlint.db.redaction import redacted, redacted_span
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import section_under
from mindlint.packs.pack import packs_of
from mindlint.packs.units import Unit
from mindlint.text.span import Span
from mindlint_lsp.features.targets import Lines, Target

_MOST_LINES = 15
_LINES_AFTER_ONE = 4
_MOST_CHARACTERS = 2000


def hover(db: Snapshot, target: Target) -> str | None:
    """Markdown. All that comes from a file is fenced, so it stays text and loads no image."""
    about, file = target.about, db.readable(target.path or "")
    if isinstance(about, Constant):
        home = f"{file.path}:{file.source.line_of(about.home.span.start)}" if file else "a count of files"
        return _fenced(redacted(f"{about.name} = {about.home.value}\nfrom {home}", *filter(None, [file])))
    if not file:
        return None
    if isinstance(about, Unit):
        return _fenced(_unit(db, about))
    if isinstance(about, Lines):
        if not 0 < about.first <= file.source.line_count:
            return None
        last = about.last if about.last > about.first else about.first + _LINES_AFTER_ONE
        span = Span(file.source.line_span(about.first).start, file.source.line_span(last).end)
        return _excerpt(file, span, f"{file.path}:{about.first}")
    if file.markdown:
        span = section_under(file, target.place.start) if target.place else Span(0, len(file.text))
        return _excerpt(file, span, file.path)
    return _fenced(redacted(file.path))


def _unit(db: Snapshot, unit: Unit) -> str:
    groups = (pack.group_of(unit.file.path) for pack in packs_of(db, unit.file))
    needs = next((group.needs[unit.id] for group in groups if unit.id in group.needs), [])
    title = redacted_span(unit.file, unit.title).partition("\n")[0].lstrip("# ")
    return f"{title}\n{redacted('depends on: ' + (', '.join(needs) or 'nothing'))}"


def _excerpt(file: File, span: Span, title: str) -> str:
    text = redacted_span(file, Span(span.start, min(span.end, span.start + _MOST_CHARACTERS)))
    language = re.sub(r"\W", "", file.name.rpartition(".")[2])
    return _fenced(redacted(title)) + "\n" + _fenced("\n".join(text.split("\n")[:_MOST_LINES]).rstrip(), language)


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
