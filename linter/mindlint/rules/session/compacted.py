"""A compacted block whose text is nowhere.

`mind-compact` moves a block's text to `_compacted-s-<N>.md`. Without that file only a commit has it, and a
squash merge drops the commit, with the block's open items. Only the current branch's commits count.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import FOLDER, MIND, PAUSE, block
from mindlint.rules.minds import on_mind
from mindlint.sessions.compacted import lost_blocks
from mindlint.sessions.reading import Reading
from mindlint.sessions.versions import history_gap
from mindlint.system.paths import base_name

_SQUASHED = {
    "HEAD:README.md": "",
    MIND: block(2) + "## MIND-1\n(compacted - 3c9d1e7a)\n" + block(0),
    f"{FOLDER}/_pause-2.md": "ts: 2026-07-26T11:00\n",
    **PAUSE,
}


@rule(level="warning", bad=_SQUASHED, good={**_SQUASHED, f"{FOLDER}/_compacted-s-1.md": block(1)})
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    name = base_name(found.session.compacted_path)
    for marker in lost_blocks(db, found.session.number):
        if gap := history_gap(db):
            yield Skip(f"{marker.title} is not in {name}, and {gap}")
        else:
            yield Finding(
                marker.name,
                f"the text of {marker.title} is neither in {name} nor in a commit of this branch",
                f"if another branch or clone still has the block, append it to {name}",
            )
