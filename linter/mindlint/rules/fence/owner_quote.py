"""The owner's own words, quoted in a mind file.

The context file is the only home of what the owner said. A second copy drifts, and the next window can't tell
which one is true. A line that opens with `> owner:` is an error, inside code fences too, because the tools
that read these lines know no markdown. Other forms, such as `- > owner:`, `> owner (10:05):` or
`owner: "..."`, are an error in a draft, and a warning in a block that is already there.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.fences import owner_quotes
from mindlint.sessions.reading import Reading


@rule(
    bad={MIND: block(a="> owner: keep the cache small")},
    good={MIND: block(a="The owner wants a small cache; see PAUSE-1 in the context file.")},
)
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    for span, is_plain in owner_quotes(file, found.mind, db.settings.vocabulary):
        yield Finding(
            span,
            "the owner's words are quoted in the mind file",
            "keep them in the context file, and say here what follows from them",
            key=file.source.line_at(span.start).of(file.text),
            severity=None if is_plain else found.lenient_severity,
        )
