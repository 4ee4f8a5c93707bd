"""A block below the top that was changed or dropped.

Each block is compared with the first commit in which it stood below the top, so committing the change doesn't
hide it. In a closed session it is compared with `HEAD`. Three changes are allowed: putting the mask in place
of a secret or of up to three words, compacting a middle block, and mending a fault, such as adding a missing
label. A mend excuses nothing else in the block.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import MIND, PAUSE, block
from mindlint.rules.losses import rewrite_finding
from mindlint.rules.minds import on_mind
from mindlint.sessions.old_blocks import changed_since_commits, rewrites
from mindlint.sessions.reading import Reading
from mindlint.sessions.versions import blobs_to_honour, why_uncommitted
from mindlint.text.words import nfc

_COMMITTED = {f"HEAD:{MIND}": block(1) + block(0, a="Chose SQLite."), **PAUSE}


@rule(
    level="warning",
    bad={**_COMMITTED, MIND: block(1) + block(0, a="Chose Postgres.")},
    good={**_COMMITTED, MIND: block(1, a="Moved to Postgres.") + block(0, a="Chose SQLite.")},
)
@on_mind(drafts=False)
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    blobs = blobs_to_honour(db, found.session, file.path)
    if not blobs:
        yield Skip(why_uncommitted(db, "the mind file"))
    elif len(blobs) > 1 or db.history.text(blobs[0][0]) != nfc(file.text):
        yield from map(rewrite_finding, rewrites(db, changed_since_commits(db, found.session.number, file), file))
    if blobs and not found.session.end_path and db.history.unavailable:
        yield Skip(db.history.unavailable)
