"""A block below the top that was changed or dropped.

Each block is compared with the first commit in which it stood below the top, so committing the change doesn't
hide it. In a closed session it is compared with `HEAD`. Three changes are allowed: putting the mask in place
of any text, mending a block that has a finding, and compacting a middle block.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import MIND, PAUSE, block
from mindlint.rules.minds import on_mind
from mindlint.rules.session._rewrites import Key, Old, below_the_top, by_key, is_allowed, rewrites, version_of
from mindlint.scope.session_layout import sessions_parent
from mindlint.sessions.mind import mind_of
from mindlint.sessions.reading import Reading
from mindlint.text.words import nfc

_COMMITTED = {f"HEAD:{MIND}": block(1) + block(0, a="Chose SQLite."), **PAUSE}


@rule(
    level="warning",
    bad={**_COMMITTED, MIND: block(1) + block(0, a="Chose Postgres.")},
    good={**_COMMITTED, MIND: block(1, a="Moved to Postgres.") + block(0, a="Chose SQLite.")},
)
@on_mind(drafts=False)
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    history = db.history
    if found.session.closed and history.committed_blob(file.path):
        committed = history.committed_text(file.path)
        if committed is None:
            yield Skip(history.failure or "the mind file is not committed yet")
        elif committed != nfc(file.text):
            olds = below_the_top(version_of(db, file.path, committed), "HEAD")
            yield from rewrites(db, olds, file, lambda old: True)
    elif not history.changes_within(sessions_parent(db) or ".", file.path):
        yield Skip(history.unavailable or history.failure or "the mind file is not committed yet")
    else:
        yield from rewrites(db, _as_they_must_stay(db, file.path), file, lambda old: True)


@query
def _as_they_must_stay(db: Snapshot, path: str) -> dict[Key, Old]:
    """Each block as it first stood below the top, with the allowed changes made since."""
    olds: dict[Key, Old] = {}
    history = db.history
    for change in history.changes_within(sessions_parent(db) or ".", path):
        if (text := history.text(change.new_blob)) is None:
            continue
        version, origin = version_of(db, path, text), f"commit {change.commit[:7]}"
        mind = mind_of(version)
        now = by_key(mind)
        for key, old in list(olds.items()):
            new = now.get(key)
            if (not new or mind.words(new.span) != old.words) and is_allowed(db, old, mind, new, lambda old: True):
                del olds[key]
        olds = below_the_top(version, origin) | olds
    return olds
