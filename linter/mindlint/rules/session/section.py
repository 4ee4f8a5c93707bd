"""A block without one of its sections A to E, or with a blank one.

The next window can't tell a forgotten section from an empty one, so an empty one says so with the empty
marker. A compacted middle block is exempt.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.examples import EMPTY, MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.reading import Reading
from mindlint.text.span import Edit, Span


@rule(bad={MIND: block(d="")}, good={MIND: block(d=EMPTY)})
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    mind = found.mind
    for current in mind.blocks:
        for letter in mind.lacking_sections(current, db.settings.vocabulary):
            section, marker = current.sections.get(letter), found.empty_marker(db)
            advice, key = f"if there is nothing to say, write {marker} under it", f"{current.title} {letter}"
            if section:
                fix = Fix("Declare it empty", [Edit(Span(section.title.end, section.title.end), f"\n\n{marker}")])
                yield Finding(section.title, f"section {letter} of {current.title} is blank", advice, fix, key=key)
            else:
                yield Finding(
                    current.name, f"{current.title} has no section {letter}", f"add `### {letter}`; {advice}", key=key
                )
