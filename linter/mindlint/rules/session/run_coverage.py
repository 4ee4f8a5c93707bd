"""A run in the ledger that no E section accounts for.

Each path or run id on a `wf:` line of the ledger is a run whose verdict the next window needs. An E line of
this session or an earlier one covers it by pointing into it, or by naming its id. Only the newest session is
checked, until it is closed.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Related, Skip, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.scope.session_layout import session_numbers
from mindlint.sessions.compacted import lost_blocks
from mindlint.sessions.reading import Reading
from mindlint.sessions.runs import is_covered, ledger_lines

_RUN = {".claude/WAL.md": "wf: runs/r7\n", "runs/r7/review.md": "PASS\n"}


@rule(
    level="warning",
    bad={**_RUN, MIND: block()},
    good={**_RUN, MIND: block(e="- reviewer: PASS -> `runs/r7/review.md`")},
)
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    ledger = db.readable(db.settings.session_path("ledger"))
    if not ledger:
        yield Skip(f"there is no ledger at {db.settings.session_path('ledger')}")
    elif found.session.end_path or found.session.number != session_numbers(db)[-1]:
        yield Skip("the ledger speaks only of the newest session, while it is open")
    elif lost := lost_blocks(db, found.session.number):
        yield Skip(f"{lost[0].title} is compacted, and its runs cannot be read")
    else:
        yield from _uncovered(db, found, ledger)


def _uncovered(db: Snapshot, found: Reading, ledger: File) -> Iterator[Finding | Skip]:
    reported: set[str] = set()
    for line, runs in ledger_lines(db, ledger):
        if not runs:
            yield Skip(f"line {ledger.source.line_of(line.start)} of the ledger names no path or run id")
        for run in runs:
            if reported.isdisjoint([run.name, *run.paths]) and not is_covered(db, found.session, run):
                reported |= {run.name, *run.paths}
                yield Finding(
                    found.mind.place_of("E"),
                    f"the ledger's run {run.name} has no line in any E section",
                    "add one, with its verdict and a pointer to its result",
                    related=(Related(ledger, run.span, "the run in the ledger"),),
                    key=run.name,
                )
