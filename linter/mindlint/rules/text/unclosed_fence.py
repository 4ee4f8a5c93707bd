"""A code fence that never closes.

All that follows it is read as code, and so is hidden from most other rules. That is an error if it swallows prose,
and a warning if it holds only its own code. The usual cause is a fence inside another of the same length, whose closer
ends the outer one. Where the fences then pair up again, that is a warning if it swallows a heading; where it leaves
one open that swallows nothing, an info. A fence right under a tag such as `<example>` is read as its author meant it.

In a mind file, a `<!--` left open counts too: either would swallow the blocks below.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.fences import (
    fences_as_meant,
    nested_openers,
    slips_only_under_tags,
    swallowed_titles,
    unclosed_fences,
)
from mindlint.rules.base import Finding, Related, Severity, rule
from mindlint.scope.files import is_record
from mindlint.sessions.mind import Mind
from mindlint.sessions.reading import reading
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_NESTED = "this opens a fence inside another, so its closer ends the outer one"
# A heading, or after a blank line a sentence, a list, a quote, a table or another fence.
_MARKDOWN = lazy(r"\n#{2,6} |\n\n(?:# .*(?:\n\n|\Z)|[A-Z][a-z]* [a-z]|[^\0-~]|[-*>|] |\*\*|\d+\. |```)")


@rule(
    bad={"CLAUDE.md": "```sh\nmake site\n\n## Publish\n"},
    good={"CLAUDE.md": "```sh\nmake site\n```\n\n## Publish\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    found = reading(db, file)
    unclosed = unclosed_fences(file)
    if not found and (unclosed or nested_openers(file)) and slips_only_under_tags(file):
        return
    if unclosed:
        severity = "error" if found else _severity(file, unclosed[0])
        if severity == "error" and is_record(db, file.path):  # a log that was cut short misleads nobody
            severity = "warning"
        yield _finding(file, unclosed[0].start, "this code fence never closes", severity)
    elif (
        not found
        and (titles := swallowed_titles(file))
        and (fence := file.document.code_blocks.around(titles[0].start))
    ):
        line = file.source.line_of(titles[0].start)
        yield _finding(file, fence.start, f"this code fence runs on over the heading on line {line}", "warning")
    if found:
        yield from _in_a_mind_file(file, found.mind)


def _finding(file: File, start: int, message: str, severity: Severity) -> Finding:
    line = file.source.line_at(start)
    if start > line.start:
        advice = "close it; in a list or quote, each of its lines needs the opener's indentation"
    else:
        advice = "close it; if an earlier fence holds other fences, give that one more backticks than they have"
    related = tuple(Related(file, inner, _NESTED) for inner in nested_openers(file)[:1] if inner.start < start)
    return Finding(Span(start, line.end), message, advice, related=related, cause=file.path, severity=severity)


def _severity(file: File, fence: Span) -> Severity:
    is_cut_short = bool(file.text[fence.end :].strip())  # by the end of its list item or quote
    if not fences_as_meant(file):
        return "error" if is_cut_short or _MARKDOWN.search(file.text, *fence) else "warning"
    if is_cut_short or "\n" in fence.of(file.text).strip():
        return "error"
    # It is the closer of the outer fence, on the last line.
    return "warning" if swallowed_titles(file) else "info"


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
