"""A budget file that an open session can't use.

There are no default budgets, since a limit that nobody chose would be believed. It is reported once, on the
newest open mind file. For `mind-check` it is exit 3.
"""

from collections.abc import Iterator

from mindlint.config.places import BUDGET
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Related, rule
from mindlint.rules.examples import BUDGETS, MIND, block
from mindlint.rules.minds import on_mind
from mindlint.scope.session_layout import sessions_to_act_on
from mindlint.sessions.budget import budget_fault, keys_needed
from mindlint.sessions.reading import Reading


@rule(bad={MIND: block(), BUDGET: '{"mind_ctx_kb": "big"}\n'}, good={MIND: block(), **BUDGETS})
@on_mind(sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    sessions = sessions_to_act_on(db)
    if found.session != sessions[-1]:
        return
    if fault := budget_fault(db, sorted({key for session in sessions for key in keys_needed(session)})):
        budget = db.readable(fault.path)
        related = (Related(budget, budget.source.line_span(fault.line), "the budget file"),) if budget else ()
        advice = "the size checks cannot run until it is mended"
        yield Finding(file.source.line_span(1), str(fault), advice, related=related, key="")
