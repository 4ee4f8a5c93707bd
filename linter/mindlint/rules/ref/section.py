"""A reference to a section that the file does not have.

It reads `FILE.md` followed by a section sign, `section`, or the Vietnamese or Chinese for it, and a number, or
a list of such; and `FILE.md ::` followed by a heading. Only plain numbers are judged, and only in a file that
numbers its headings. A number with no file before it is not: it nearly always means some other document.
"""

from collections.abc import Iterator
from itertools import islice

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import headings, numbered_headings
from mindlint.references.sections import SectionReference, section_references
from mindlint.rules.base import Finding, Related, rule
from mindlint.scope.files import speaks_of_now
from mindlint.text.words import nearest

_RULES = {"RULES.md": "## 1. Build\n\n## 2. Test\n"}
_MOST_LISTED = 15
_MOST_HINTS = 50  # each reads every heading


@rule(
    bad={"CLAUDE.md": "Follow `RULES.md` section 5.\n", **_RULES},
    good={"CLAUDE.md": "Follow `RULES.md` section 2.\n", **_RULES},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not file.markdown or not speaks_of_now(db, file.path):
        return
    missing = [reference for reference in section_references(file) if reference.resolve(db).state == "missing"]
    for count, reference in enumerate(missing):
        yield _finding(reference, db.file(reference.resolve(db).path), with_hint=count < _MOST_HINTS)


def _finding(reference: SectionReference, target: File, *, with_hint: bool) -> Finding:
    text = reference.span.of(reference.file.text)
    key = text if reference.span.start == reference.target_span.start else f"{reference.written} {text}"
    related = (Related(target, target.source.line_span(1), "the file"),)
    if reference.by_number:
        numbers = numbered_headings(target)
        listed = ", ".join(islice(numbers, _MOST_LISTED)) + (", ..." if len(numbers) > _MOST_LISTED else "")
        message, advice = f"{target.path} has no section {reference.name}", f"its sections are {listed}"
        return Finding(reference.span, message, advice, related=related, key=key)
    near = nearest(reference.name, (heading.title(target) for heading in headings(target)), 0.6) if with_hint else None
    message = f'{target.path} has no heading "{reference.name}"'
    return Finding(reference.span, message, near and f"did you mean `{near}`?", related=related, key=key)
