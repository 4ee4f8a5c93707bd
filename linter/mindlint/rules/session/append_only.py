"""A line that the context file, or the file of compacted blocks, has lost.

The context file is the only home of the owner's words, so it only grows. Lines may be added anywhere, and the
mask may replace a secret. The file is compared with its commits, so committing the loss doesn't hide it. In a
closed session it is compared with `HEAD`.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import FOLDER, MIND, block
from mindlint.rules.losses import lost_line_finding
from mindlint.scope.session_layout import session_of
from mindlint.sessions.growth import first_lost_line, fullest_version
from mindlint.sessions.versions import version, why_uncommitted

_CONTEXT = f"{FOLDER}/_context-s-1.md"
_COMMITTED = {MIND: block(), f"HEAD:{_CONTEXT}": "> owner: leave the old table\n"}


@rule(
    level="warning",
    bad={**_COMMITTED, _CONTEXT: "> owner: go on\n"},
    good={**_COMMITTED, _CONTEXT: "> owner: leave the old table\n\n> owner: go on\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    session = session_of(db, file.path)
    if not session:
        return
    if file.path in (session.context_path, session.compacted_path):
        if fullest := fullest_version(db, session.number, file.path):
            blob, origin = fullest
            if lost := first_lost_line(version(db, file.path, blob), file, db.settings.vocabulary):
                yield lost_line_finding(lost, origin)
        elif file.path == session.context_path:
            yield Skip(why_uncommitted(db, "the context file"))
    elif file.path == session.mind_path and not session.context_path:
        name = db.settings.session_path("context", session.number)
        if fullest := fullest_version(db, session.number, f"{session.folder}/{name}"):
            advice = "restore it: the owner's words have no other home"
            yield Finding(file.source.line_span(1), f"{name} is gone; it is in {fullest[1]}", advice, key="")
