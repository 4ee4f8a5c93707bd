"""Text of a skill or command that the harness rewrites or runs, though its author did not mean it to.

Claude Code and OpenCode put the arguments of a call in place of `$1` and its like, in prose and in code. So
"costs $1.50" and `awk '{print $1}'` reach the agent changed. A `$1` that stands for an argument on purpose is left
alone. A file gets one finding for its prices and one for its code, and the fix escapes them all.

They also run a code span that follows a `!`. That goes wrong where the `!` is itself inside a code span: the prose
after it, or a command that was only being quoted, is run when the skill loads.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.table import Substitution
from mindlint.rules.agent._dollars import accidental_dollars
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.scope.readers import loaders_of
from mindlint.scope.weight import why_unloaded
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span

_COMMAND = ".claude/commands/disk.md"
_MOST_RELATED = 5
_INJECTION = lazy(r"!`[^`]+`")
_INJECTION_AFTER_SPACE = lazy(r"(?<!\S)!`[^`]+`")


@rule(
    bad={_COMMAND: "Run `du -s * | awk '{print $1}'`.\n"},
    good={_COMMAND: "Run `du -s * | awk '{print $(1)}'`.\n"},
    level="warning",
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not file.markdown or not ("$" in file.text or "!`" in file.text) or why_unloaded(db, file.path):
        return
    for harness, place, _ in loaders_of(db, file.path):
        if harness.substitution and place.kind in harness.substitution.kinds:
            yield from _rewritten(file, harness.title, harness.substitution)
            yield from _run(file, harness.title, harness.substitution)
            return


def _rewritten(file: File, harness: str, substitution: Substitution) -> Iterator[Finding]:
    for kind, spans in accidental_dollars(file, substitution).items():
        first = spans[0].of(file.text)
        others = tuple(Related(file, span, "and this one") for span in spans[1 : _MOST_RELATED + 1])
        message = f"{harness} replaces the `{first}` of this {kind} with an argument of the call"
        advice = f"write `{first[1:]} USD`" if kind == "price" else "move the code to a file of its own"
        fix = None
        if substitution.has_escape:
            # Unsafe, since another harness that reads the same file keeps the backslash.
            edits = [Edit(Span(span.start, span.start), "\\") for span in spans]
            advice, fix = f"write `\\{first}`", Fix("Escape each with a backslash", edits)
        yield Finding(spans[0], message, advice, fix, others, key=kind, cause=f"{harness} {kind}")


def _run(file: File, harness: str, substitution: Substitution) -> Iterator[Finding]:
    pattern = _INJECTION_AFTER_SPACE if substitution.runs_after_space_only else _INJECTION
    document = file.document
    for match in pattern.finditer(file.text, document.body_start):
        if around := document.code_spans.around(match.start()):
            closes_span = match.start() + 2 == around.end
            what = "the text after this code span" if closes_span else "this quoted example"
            yield Finding(
                Span(match.start(), match.start() + 2) if closes_span else Span(*match.span()),
                f"{harness} runs {what} as a shell command",
                "put something between the `!` and the backtick",
                key=around.of(file.text),
            )
