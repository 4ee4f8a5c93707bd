"""A context file over the budget's `session_ctx_kb`.

Resuming loads it beside the mind file, so its size comes out of every later window.
"""

from collections.abc import Iterator

from mindlint.config.places import BUDGET
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import BUDGETS, FOLDER, MIND, block
from mindlint.scope.session_layout import is_actionable, session_of
from mindlint.sessions.budget import CONTEXT_KEY, kilobytes

_SESSION = {MIND: block(), f"{FOLDER}/_context-s-1.md": "> owner: keep the cache small\n"}


@rule(
    level="warning",
    bad={**_SESSION, BUDGET: '{"mind_ctx_kb": 32, "session_ctx_kb": 0.01}\n'},
    good={**_SESSION, **BUDGETS},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    session = session_of(db, file.path)
    if not session or file.path != session.context_path or not is_actionable(db, session):
        return
    limit, size = kilobytes(db, CONTEXT_KEY), file.source.clean_size
    if limit is not None and size > limit * 1024:
        message = f"the context file has {size:,} bytes, over the {limit:g} KB of `{CONTEXT_KEY}`"
        yield Finding(file.source.line_span(1), message, "close this session and start the next", key="")
