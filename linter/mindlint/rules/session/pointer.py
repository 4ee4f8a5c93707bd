"""A pointer in the top block's E section that leads nowhere.

The next window follows these to each run's result. One whose folder exists is pending: a warning while the
session is open, since the file may be on its way, and an error once it is closed. One whose folder is missing
too is broken. An item with no pointer is a warning, and so is a broken pointer to a path that git ignores.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.scope.session_layout import Session
from mindlint.sessions.pointers import Pointer, pointers_of
from mindlint.sessions.reading import Reading
from mindlint.text.words import nearest

_RESULT = {"runs/r7/review.md": "PASS\n"}


@rule(
    bad={MIND: block(e="- reviewer: PASS -> `run/r7/review.md`"), **_RESULT},
    good={MIND: block(e="- reviewer: PASS -> `runs/r7/review.md`"), **_RESULT},
)
@on_mind(sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    mind = found.mind
    for item in mind.items(mind.blocks[0], "E", db.settings.vocabulary) if mind.blocks else ():
        pointers = pointers_of(db, found.session, mind, item)
        if not pointers:
            advice = "add the path of the run's result, in backticks"
            yield Finding(item.head(mind.document), "this run has no pointer to its result", advice, severity="warning")
        for pointer in pointers:
            if pointer.state == "pending":
                yield _pending(db, found.session, pointer)
            elif pointer.state == "broken":
                yield _broken(db, pointer)


def _pending(db: Snapshot, session: Session, pointer: Pointer) -> Finding:
    folder, _, name = pointer.path.rpartition("/")
    near = nearest(name, db.tree.names_in(folder), 0.85)
    hint = f"; its folder holds {near}, if that was meant" if near else ""
    if session.closed:
        message = f"{pointer.path} never arrived, and the session is closed"
        return Finding(pointer.span, message, f"have the run write its result there{hint}")
    message = f"{pointer.path} is pending: its folder exists, and it does not yet"
    return Finding(
        pointer.span,
        message,
        f"wait for the file, which must be there when the session closes{hint}",
        severity="warning",
    )


def _broken(db: Snapshot, pointer: Pointer) -> Finding:
    if db.tree.is_ignored(pointer.path):
        advice = "git ignores that path, so no other clone has it; keep results where git holds them"
        return Finding(pointer.span, f"{pointer.path} is not in this checkout", advice, severity="warning")
    message = f"{pointer.path} does not exist, and neither does its folder"
    return Finding(pointer.span, message, "correct the path, from the project's root or the session's folder")
