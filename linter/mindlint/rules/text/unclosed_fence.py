"""A code fence that never closes.

All that follows it is read as code, and so is hidden from most other rules. In a mind file, a `<!--` left
open counts too: either would swallow the blocks below.
"""

import re
from collections.abc import Iterator

from mindlint.db.file import File, fact
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Related, rule
from mindlint.sessions.mind import Mind
from mindlint.sessions.reading import reading
from mindlint.syntax.fences import plainly_paired
from mindlint.text.span import Span

_NESTED = "this opens a fence inside another, so its closer ends the outer one"


@fact(Span)
def unclosed_fences(file: File) -> Iterator[Span]:
    if not file.markdown or plainly_paired(file.text, file.document.body_start):
        return
    unclosed = [block for block in file.document.blocks if block.kind == "fence" and not block.closed]
    for fence in unclosed[:1]:  # one slip turns every later closer into an opener
        yield Span(fence.start, file.source.line_at(fence.start).end)


@fact(Span)
def nested_openers(file: File) -> Iterator[Span]:
    """The usual cause: a fence within one that is no longer, so that its closer ends the outer one."""
    for block in file.document.blocks:
        if block.kind == "fence":
            marks = re.match("`+|~+", file.text[block.start : block.base] or "`")
            inner = re.search(rf"(?m)^ {{0,3}}({marks[0]}+\w.*)", block.text) if marks else None
            if inner:
                yield Span(*inner.span(1)).shifted(block.base)


@rule(
    bad={"CLAUDE.md": "```sh\nmake site\n\n## Publish\n"},
    good={"CLAUDE.md": "```sh\nmake site\n```\n\n## Publish\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for span in unclosed_fences(file):
        if span.start > file.source.line_at(span.start).start:
            advice = "close it; in a list or quote, each of its lines needs the opener's indentation"
        else:
            advice = "close it; if an earlier fence holds other fences, give that one more backticks than they have"
        related = tuple(Related(file, inner, _NESTED) for inner in nested_openers(file)[:1] if inner < span)
        yield Finding(span, "this code fence never closes", advice, related=related, cause=file.path)
    if found := reading(db, file):
        yield from _in_a_mind_file(file, found.mind)


def _in_a_mind_file(file: File, mind: Mind) -> Iterator[Finding]:
    reported = {span.start for span in unclosed_fences(file)}
    for comment in mind.open_comments():
        reported.add(comment.start)
        opener = Span(comment.start, comment.start + len("<!--"))
        yield Finding(opener, "this comment never closes, and hides all below it", "close it with `-->`")
    for part, title in mind.swallowers():
        if part.start not in reported:
            advice = "close it within its own block, and leave a blank line before the next heading"
            yield Finding(
                Span(part.start, file.source.line_at(part.start).end),
                f"this runs on over {title}, and hides it",
                advice,
            )
