"""A pointer in the top block's E section that leads nowhere.

The next window follows these to each run's result. One whose folder exists is pending: a warning while the
session is open, since the file may be on its way, and an error once it is closed. One whose folder is missing
too is broken. An item with no pointer is a warning, and so is a broken pointer to a path that git ignores.
The close also warns of a pointer in an older block that is still pending.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind, or_declare_empty
from mindlint.scope.session_layout import Session
from mindlint.sessions.item_text import may_mean_empty
from mindlint.sessions.pointers import Pointer, pointers_of
from mindlint.sessions.reading import Reading

_RESULT = {"runs/r7/review.md": "PASS\n"}


@rule(
    bad={MIND: block(e="- reviewer: PASS -> `run/r7/review.md`"), **_RESULT},
    good={MIND: block(e="- reviewer: PASS -> `runs/r7/review.md`"), **_RESULT},
)
@on_mind(sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding]:
    mind, vocabulary = found.mind, db.settings.vocabulary
    if not mind.blocks:
        return
    top, reported = mind.blocks[0], set()
    for item in mind.items(top, "E", vocabulary):
        pointers = pointers_of(db, found.session, mind, item)
        if not pointers:
            advice = "add the path of the run's result, in backticks"
            lack = Finding(
                item.head(mind.document), "this run has no pointer to its result", advice, severity="warning"
            )
            is_denial = may_mean_empty(mind, top, "E", vocabulary)
            yield or_declare_empty(lack, item, found.empty_marker(db)) if is_denial else lack
        for pointer in pointers:
            reported.add(pointer.path)
            if pointer.state == "pending":
                yield _pending(file, db, found.session, pointer)
            elif pointer.state == "broken":
                yield _broken(file, db, found.session, pointer)
    if found.session.closed and not found.is_draft:
        yield from _buried(file, db, found.session, reported)


def _buried(file: File, db: Snapshot, session: Session, reported: set[str]) -> Iterator[Finding]:
    """The pointers of older blocks whose files never came. One that came and was deleted is history."""
    from mindlint.sessions.compacted import whole_blocks

    for holder in whole_blocks(db, session.number)[-2::-1]:
        for item in holder.mind.items(holder.block, "E", db.settings.vocabulary):
            for pointer in pointers_of(db, session, holder.mind, item):
                if pointer.state != "pending" or pointer.path in reported or db.history.deletion(pointer.path):
                    continue
                reported.add(pointer.path)
                finding = _pending(holder.file, db, session, pointer)._replace(severity="warning")
                is_here = holder.block is holder.in_mind_file
                yield finding if is_here else finding._replace(span=holder.place_of(item), fix=None, key=pointer.path)


def _pending(file: File, db: Snapshot, session: Session, pointer: Pointer) -> Finding:
    """Only a slip within its own folder is suggested: every run has a result of the same name."""
    from mindlint.references.suggestions import nearly_named, spelled_otherwise

    near = spelled_otherwise(db, pointer.path) or nearly_named(db, pointer.path)
    hint = f"; or did you mean {near}?" if near else ""
    fix = _pointing_at(near, file, db, session, pointer)
    if session.closed:
        message = f"{pointer.path} never arrived, and the session is closed"
        return Finding(pointer.span, message, f"have the run write its result there{hint}", fix)
    message = f"{pointer.path} is pending: its folder exists, and it does not yet"
    advice = f"wait for the file, which must be there when the session closes{hint}"
    return Finding(pointer.span, message, advice, fix, severity="warning")


def _broken(file: File, db: Snapshot, session: Session, pointer: Pointer) -> Finding:
    from mindlint.references.suggestions import likely_meant

    if db.tree.is_ignored(pointer.path):
        advice = "git ignores that path, so no other clone has it; keep results where git holds them"
        return Finding(pointer.span, f"{pointer.path} is not in this checkout", advice, severity="warning")
    message = f"{pointer.path} does not exist, and neither does its folder"
    if meant := likely_meant(db, pointer.path):
        return Finding(pointer.span, message, meant.advice, _pointing_at(meant.path, file, db, session, pointer))
    return Finding(pointer.span, message, "correct the path, from the project's root or the session's folder")


def _pointing_at(path: str | None, file: File, db: Snapshot, session: Session, pointer: Pointer) -> Fix | None:
    from mindlint.sessions.pointer_references import RunPointer

    edits = RunPointer(file, session, pointer).respell(db, path) if path else None
    return Fix(f"Point at {path}", edits) if edits else None
