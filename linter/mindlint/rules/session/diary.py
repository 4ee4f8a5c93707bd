"""A run whose role has written nothing in its diary since the session began.

It needs `diary = ".claude/agent-memory/<role>/"` under `[session]`. A run is a `sub-<role>*.md` in the
session's folder, under a `runs` folder, or in one that an E section or the ledger points into. The session
began at the commit in block 0's heading, so a diary that git doesn't hold counts as written once it has any text.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Related, Skip, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.reading import Reading

_RUN = {
    "mindlint.toml": '[session]\ndiary = "diaries/<role>.md"\n',
    MIND: block(e="- reviewer: PASS -> `runs/r7/sub-reviewer.md`"),
    "runs/r7/sub-reviewer.md": "PASS\n",
}


@rule(level="warning", bad=_RUN, good={**_RUN, "diaries/reviewer.md": "The cache tests are slow.\n"})
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    if not db.settings.session_names("diary"):
        yield Skip("the config's [session] has no `diary`")
        return
    from mindlint.sessions.diaries import silent_roles
    from mindlint.sessions.versions import history_gap

    for result, role, diary in silent_roles(db, found.session, db.settings.session_path("diary", found.session.number)):
        run = db.file(result)
        yield Finding(
            found.mind.place_of("E"),
            f"{result} is a run of {role}, who has written nothing in {diary} since the session began",
            "write down there what the run taught, on the role's behalf if it cannot write",
            related=(Related(run, run.source.line_span(1), "the run's result"),),
            key=result,
        )
    if gap := history_gap(db):
        yield Skip(f"old diary entries cannot be told from new ones: {gap}")
