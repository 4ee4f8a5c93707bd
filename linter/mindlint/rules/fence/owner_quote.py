"""The owner's own words, quoted in a mind file.

The context file is the only home of what the owner said. A second copy drifts, and the next window can't tell
which one is true. This holds inside code fences too, because the tools that read these lines know no
markdown.
"""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.reading import Reading
from mindlint.text.words import COLONS, either


@rule(
    bad={MIND: block(a="> owner: keep the cache small")},
    good={MIND: block(a="The owner wants a small cache; see PAUSE-1 in the context file.")},
)
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    owner = either(db.settings.vocabulary.accepted("owner"))
    composed = file.source.composed
    for match in re.finditer(rf"(?im)^[ \t]*(>[ \t]*[*_]{{0,3}}{owner}[*_]{{0,3}}[ \t]*[{COLONS}])", composed.text):
        if (span := composed.original(*match.span(1))).start >= found.mind.content_start:
            yield Finding(
                span,
                "the owner's words are quoted in the mind file",
                "keep them in the context file, and say here what follows from them",
                key=file.source.line_at(span.start).of(file.text),
            )
