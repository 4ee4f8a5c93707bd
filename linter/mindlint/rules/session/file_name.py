"""A mind file under the wrong name.

No check would read it, and the session would look clean. It is a warning while the session is open, and an
error once it is closed. There, `mind-check` also reports a mind file that is missing.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import FOLDER, MIND, block
from mindlint.scope.session_layout import session_of
from mindlint.system.paths import base_name
from mindlint.text.span import Span


@rule(bad={f"{FOLDER}/_mind-s1.md": block()}, good={MIND: block()})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    session = session_of(db, file.path)
    if not session or session.has_mind:
        return
    name = base_name(session.mind_path)
    if file.path in session.misnamed:
        message = f"{file.name} looks like the mind file, and is not checked as one"
        yield Finding(
            file.source.line_span(1),
            message,
            f"rename it to {name}",
            key="",
            severity="error" if session.closed else "warning",
        )
    elif file.path == session.mind_path and session.closed and not session.misnamed:
        yield Finding(Span(0, 0), f"the session is closed, and has no {name}")
