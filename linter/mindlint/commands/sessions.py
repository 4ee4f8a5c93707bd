"""What the session commands share: finding a session, reading its files and a draft, and printing its checks."""

import sys

from mindlint.commands.locating import say
from mindlint.db.file import File
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.diagnostic import Report
from mindlint.engine.session_checks import CheckOutcome
from mindlint.errors import LimitError, StateError, cause_of
from mindlint.output.checks import verdict_lines
from mindlint.output.formats import print_report
from mindlint.scope.session_layout import Session, budget_path, session, session_numbers
from mindlint.sessions.budget import budget_faults, keys_needed
from mindlint.sessions.mind import mind_of
from mindlint.system.root import relative_to
from mindlint.text.source import Source


def existing_session(db: Snapshot, number: str) -> Session:
    found = session(db, number)
    if not db.tree.is_folder(found.folder):
        others = session_numbers(db)[-5:]
        hint = f"the newest are {', '.join(others)}" if others else f"`mindlint mind-new --session {number}` makes it"
        raise StateError(found.folder, f"there is no such session folder; {hint}")
    return found


def require_budget(db: Snapshot, found: Session, *, draft: bool = False) -> None:
    """Stops the command unless the budget file has the sizes that this session needs."""
    for cause, span in budget_faults(db, keys_needed(found, draft=draft)):
        raise StateError(budget_path(db), cause, db.file(budget_path(db)).source.line_of(span.start) if span.end else 1)


def read_draft(argument: str) -> Source:
    try:
        if argument == "-":
            return Source.from_stream(sys.stdin.buffer)
        with open(argument, "rb") as stream:
            return Source.from_stream(stream)
    except OSError as error:
        raise StateError(argument, f"the draft cannot be read: {cause_of(error)}") from None


def with_draft(
    db: Snapshot, number: str, argument: str, draft: Source, *, closed: bool = False, whole_files: bool = False
) -> Snapshot:
    """A view with the draft in focus, laid over the disk under its own name, wherever it came from."""
    inside = None if argument == "-" else relative_to(db.root, argument)
    is_taken = inside == session(db, number).mind_path
    path = inside if inside and not is_taken else "<stdin>" if argument == "-" else "<draft>"
    return db.focused(Focus(number, closed, path, whole_files)).overlaid({path: draft})


def print_checks(report: Report, verdicts: list[CheckOutcome], db: Snapshot, style: str = "text") -> None:
    print(*verdict_lines(verdicts), sep="\n", end="\n\n")
    print_report(report, style, db)


def tell_of_unfinished_pause(db: Snapshot, found: Session) -> None:
    """Names a marker that was written by hand and got no block. Check 6 names one that `mind-pause` wrote."""
    from mindlint.sessions.markers import awaited_block, pause_without_block

    waiting = pause_without_block(db, found, mind_of(db.file(found.mind_path)))
    if waiting and awaited_block(db, waiting) is None:
        say(f"{waiting} has no block of its own, so that pause may have been cut short.")


def parsed_file(db: Snapshot, path: str, *, to_rewrite: bool = True) -> File:
    """A session's file, or else an error that says why it cannot be used."""
    if not (real := db.tree.file_at(path)):
        raise StateError(path, "it is not a regular file")
    file = db.file(real)
    try:
        if to_rewrite and (bad := file.source.first_bad_byte):
            raise StateError(file.path, f"line {file.source.line_of(bad[0])} is not UTF-8; save the file as UTF-8")
        _ = file.document.root
    except (LimitError, OSError) as error:
        raise StateError(file.path, f"cannot be read: {cause_of(error)}") from None
    return file


def readable_mind(db: Snapshot, found: Session, *, to_rewrite: bool = False) -> File:
    if not found.has_mind:
        hint = f"rename {found.misnamed[0]}" if found.misnamed else f"run `mindlint mind-new --session {found.number}`"
        raise StateError(found.mind_path, f"there is no mind file; {hint}")
    return parsed_file(db, found.mind_path, to_rewrite=to_rewrite)
