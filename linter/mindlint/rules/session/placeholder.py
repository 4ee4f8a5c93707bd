"""A `<prompt>` or `{{blank}}` that was never filled in, or a block 0 that holds only what `mind-new` wrote.

The block passes every other check and tells the next window nothing. A prompt is one of those in the sample
block of the kit's `/pause`, or of the project's own template. In a draft it is an error.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import EMPTY, MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.placeholders import is_untouched, unanswered_prompts, unfilled_blanks
from mindlint.sessions.reading import Reading

_UNTOUCHED = "## MIND-0\n" + "".join(f"### {letter}\n{EMPTY}\n" for letter in "ABCDE")


@rule(level="warning", bad={MIND: _UNTOUCHED}, good={MIND: block()})
@on_mind(sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    mind = found.mind
    for span in unanswered_prompts(db, mind):
        advice = f"write what it asks for; a section with nothing to say holds {found.empty_marker(db)}"
        yield Finding(span, f"{span.of(file.text)} was never filled in", advice, severity=found.lenient_severity)
    if found.is_draft:  # its blanks are filled in as it is added
        return
    for span in unfilled_blanks(mind):
        yield Finding(span, f"{span.of(file.text)} was never filled in")
    first = next((current for current in mind.blocks if current.number == 0), None)
    if not first:
        yield Skip("there is no block 0")
    elif is_untouched(db, found.session, mind, first):
        advice = "say what the session starts from, where it is heading, and what is still open"
        yield Finding(first.name, "MIND-0 holds only what `mind-new` wrote", advice)
