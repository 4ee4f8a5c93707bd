"""A block 0 that holds only what the template wrote, or a `{{...}}` that was never filled in.

The file passes every check and tells the next window nothing.
"""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import EMPTY, MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.reading import Reading
from mindlint.sessions.templates import possible_templates
from mindlint.text.span import Span
from mindlint.text.words import nfc

_UNTOUCHED = "## MIND-0\n" + "".join(f"### {letter}\n{EMPTY}\n" for letter in "ABCDE")


@rule(level="warning", bad={MIND: _UNTOUCHED}, good={MIND: block()})
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    mind = found.mind
    for match in re.compile(r"(?<![$\\])\{\{[^{}\n]{1,80}\}\}").finditer(mind.document.visible):
        in_rules = mind.rules_start and mind.rules_start.start < match.start() < mind.content_start
        if not in_rules and not mind.document.in_code(match.start()):
            yield Finding(Span(*match.span()), f"{match.group()} was never filled in")
    first = next((current for current in mind.blocks if current.number == 0), None)
    if not first:
        yield Skip("there is no block 0")
        return
    lines = [
        line.strip() for section in first.sections.values() for line in nfc(mind.content(section.body)).split("\n")
    ]
    said = [line for line in lines if line and db.settings.vocabulary.after_empty_marker(line) != ""]
    given = {line.strip() for template in possible_templates(db) for line in nfc(template).split("\n")}
    if first.sections and given.issuperset(said):
        advice = "say what the session starts from, where it is heading, and what is still open"
        yield Finding(first.name, "MIND-0 holds only what the template wrote", advice)
