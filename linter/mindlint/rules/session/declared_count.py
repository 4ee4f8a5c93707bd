"""A count in `_end` that differs from the disk.

The disk is the only source for the count of pauses. What a session declares of itself is only compared with
it.
"""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import FOLDER, MIND, block
from mindlint.scope.session_layout import session_of
from mindlint.sessions.mind import mind_of
from mindlint.text.span import Span

_END = f"{FOLDER}/_end"


@rule(
    level="info",
    bad={MIND: block(), _END: "markers: _pause=2 mind-blocks=1\n"},
    good={MIND: block(), _END: "markers: _pause=0 mind-blocks=1\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    session = session_of(db, file.path)
    if not session or file.path != session.end_path or not (mind := db.readable(session.mind_path)):
        return
    for line in re.finditer(r"(?im)^[ \t]*markers[ \t]*:.*", file.text):
        for count in re.finditer(r"(_?pause|mind-blocks)[ \t]*=[ \t]*([0-9]{1,9})", line.group()):
            on_disk = len(mind_of(mind).blocks) if count[1] == "mind-blocks" else session.pauses
            if int(count[2]) != on_disk:
                span = Span(*count.span()).shifted(line.start())
                yield Finding(span, f"{count[1]} is declared as {count[2]}, and the disk has {on_disk}")
