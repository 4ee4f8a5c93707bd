"""A budget file that an open session can't use.

There are no default budgets, since a limit that nobody chose would be believed. A fault is reported on its own
line of the budget file, and a missing file on the newest open mind file. For `mind-check` it is exit 3.
"""

from collections.abc import Iterator

from mindlint.config.places import BUDGET
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import BUDGETS, MIND, block
from mindlint.scope.session_layout import budget_path, has_budget, sessions_to_act_on
from mindlint.sessions.budget import budget_faults, keys_needed


@rule(bad={MIND: block(), BUDGET: '{"mind_ctx_kb": "big"}\n'}, good={MIND: block(), **BUDGETS})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    is_budget = file.path == budget_path(db)
    if has_budget(db) != is_budget or not (sessions := sessions_to_act_on(db)):
        return
    if not is_budget and file.path != sessions[-1].mind_path:
        return
    for fault in budget_faults(db, sorted({key for session in sessions for key in keys_needed(session)})):
        yield Finding(
            fault.span if is_budget else file.source.line_span(1),
            fault.cause if is_budget else f"{budget_path(db)}: {fault.cause}",
            "the size checks cannot run until it is mended",
            key="",
        )
