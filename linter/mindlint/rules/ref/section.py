"""A reference to a section that the file does not have.

It reads `FILE.md` followed by a section sign, `section`, or the Vietnamese or Chinese for it, and a number;
and `FILE.md ::` followed by a heading. Only plain numbers are judged, and only in a file that numbers its
headings. A number with no file before it is not: it nearly always means some other document.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import headings, numbered_headings
from mindlint.references.section_references import section_references
from mindlint.references.sections import resolve_section
from mindlint.rules.base import Finding, Related, rule
from mindlint.scope.files import speaks_of_now
from mindlint.text.words import did_you_mean

_RULES = {"RULES.md": "## 1. Build\n\n## 2. Test\n"}
_MOST_LISTED = 15


@rule(
    bad={"CLAUDE.md": "Follow `RULES.md` section 5.\n", **_RULES},
    good={"CLAUDE.md": "Follow `RULES.md` section 2.\n", **_RULES},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for reference in section_references(file) if file.markdown and speaks_of_now(db, file.path) else ():
        found = resolve_section(db, file, reference)
        if not found or found.heading:
            continue
        name, target = reference.name.of(file.text), found.file
        if reference.by_number:
            numbers = list(numbered_headings(target))
            listed = ", ".join(numbers[:_MOST_LISTED]) + ", ..." * (len(numbers) > _MOST_LISTED)
            yield Finding(reference.span, f"{target.path} has no section {name}", f"its sections are {listed}")
        else:
            hint = did_you_mean(name, (heading.title(target) for heading in headings(target)))
            related = (Related(target, target.source.line_span(1), "the file"),)
            yield Finding(reference.span, f'{target.path} has no heading "{name}"', hint[2:] or None, related=related)
