"""Before a write: it is stopped only for errors that it brings, and that no later write can settle."""

from contextlib import closing

from mindlint.commands.hook.drafts import draft_of
from mindlint.commands.hook.event import Event
from mindlint.commands.hook.listed import is_listed
from mindlint.commands.hook.locating import WrittenFile
from mindlint.commands.hook.writes import Whole, Write
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.errors import UsageError
from mindlint.rules.checks import BLOCK_A_WRITE
from mindlint.scope.files import is_checked
from mindlint.scope.session_layout import session_of
from mindlint.system.root import relative_to
from mindlint.text.source import Source


def judge_writes(event: Event, writes: list[tuple[WrittenFile, Write]]) -> int:
    errors: list[Diagnostic] = []
    for target, write in writes:
        with closing(Snapshot.open(target.root)) as db:
            errors += _errors_brought(db, target, write)
    if not errors:
        return 0
    from mindlint.commands.hook.answers import answer

    return answer(event, "mindlint stopped this write. Mend these, and write again.", errors)


def _errors_brought(before: Snapshot, target: WrittenFile, write: Write) -> list[Diagnostic]:
    path = before.tree.file_at(target.path) or target.path
    if origin := write.moved_from:
        before = before.overlaid({path: before.file(relative_to(target.root, origin) or path).source})
    if target.is_auto_memory:
        before = before.naming(frozenset([path]))
    elif not is_checked(before, path):
        return []
    steps = write.steps
    is_replaced_unread = steps and isinstance(steps[0], Whole) and not before.readable(path)
    if (draft := draft_of(Source(b"") if is_replaced_unread else before.file(path).source, steps)) is None:
        return []
    after = before.overlaid({path: draft})
    selection = Selection(after, BLOCK_A_WRITE)
    errors = _errors(after, selection, path)
    if failure := next((error for error in errors if error.rule.startswith("lint/")), None):
        raise UsageError(f"{failure.path}: {failure.message}")
    if errors and (saved := before.readable(path)):
        from mindlint.commands.hook.old_errors import without_old

        errors = without_old(errors, draft.text, _errors(before, selection, path), saved.text)
    if session_of(before, path):
        from mindlint.engine.session_writes import lost_text

        errors += lost_text(before, after, path)
    return errors if errors and (target.is_auto_memory or is_listed(after, path)) else []


def _errors(db: Snapshot, selection: Selection, path: str) -> list[Diagnostic]:
    return [found for found in lint_file(db, selection, path).diagnostics if found.severity == "error"]
