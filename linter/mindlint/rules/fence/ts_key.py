"""A line of a mind file that opens with `ts:`.

Session markers carry such a line on purpose, and other tools find the latest timestamp by scanning the folder
for it. One in the mind file misleads them, inside a code fence too. Those tools can import the pattern as
`mindlint.TS_KEY_RE`.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.fences import ts_keys
from mindlint.sessions.reading import Reading


@rule(
    bad={MIND: block(a="ts: 2026-07-26T10:05")},
    good={MIND: block(a="Paused at 2026-07-26T10:05.")},
)
@on_mind()
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    for span in ts_keys(found.mind):
        yield Finding(
            span,
            "a `ts:` line in the mind file would be read as the session's latest timestamp",
            "put the time in the block's heading, or within a sentence",
            key=file.source.line_at(span.start).of(file.text),
        )
