"""A block number that is used twice, or a top block that is not the newest.

Gaps are fine. A draft must take the next number, or be headed `MIND-<k>` to have it filled in.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.rules.examples import MIND, PAUSE, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.mind import Mind, mind_of
from mindlint.sessions.reading import Reading
from mindlint.text.span import Edit


@rule(bad={MIND: block(0) + block(1), **PAUSE}, good={MIND: block(1) + block(0), **PAUSE})
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    mind = found.mind
    if found.is_draft:
        yield from _draft(file, mind, mind_of(db.file(found.session.mind_path)).next_number())
        return
    for current, older in mind.misnumbered:
        if not older:
            yield Finding(current.name, "this block has no number", f"the next one is {len(mind.blocks) - 1}")
        elif older.number == current.number:
            related = (Related(file, older.name, "the older block with this number"),)
            yield Finding(
                current.name, f"{current.title} is used twice", "give the newer block its own", related=related
            )
        else:
            message = f"the top block is {current.title}, but {older.title} stands below it"
            yield Finding(current.name, message, "the newest block goes on top, with the highest number")


def _draft(file: File, draft: Mind, expected: int) -> Iterator[Finding]:
    if not draft.blocks:
        yield Finding(file.source.line_span(1), "the draft has no block", "start it with the heading `## MIND-<k>`")
    for extra in draft.blocks[1:]:
        yield Finding(extra.name, "a draft is one block, and this is a second")
    for first in draft.blocks[:1]:
        if first.number not in (None, expected):
            fix = Fix(f"Number it {expected}", [Edit(first.name, f"MIND-{expected}")], safe=True)
            message = f"the draft is {first.title}, but the next block is MIND-{expected}"
            yield Finding(first.name, message, "write `MIND-<k>` to have the number filled in", fix)
