"""What a write to a session's file would destroy. The write hook asks, since the text may be in no commit yet."""

from collections.abc import Iterator

from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnosing import diagnostic_of
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.selection import Selection
from mindlint.rules.base import Finding
from mindlint.rules.losses import lost_line_finding, rewrite_finding
from mindlint.scope.session_layout import Session, session_of

_ORIGIN = "the file on disk"


def lost_text(before: Snapshot, after: Snapshot, path: str) -> list[Diagnostic]:
    """An error for each old block that the write changes, and for a line that it takes from a file that only grows."""
    session = session_of(before, path)
    if session and session.has_mind and path == session.mind_path:
        name, findings = "session/immutable", _changed_blocks(before, after, session)
    elif session and path in (session.context_path, session.compacted_path):
        name, findings = "session/append-only", _lost_lines(before, after, path)
    else:
        return []
    selection = Selection(after, [name])
    if not selection.is_on(name, path):
        return []
    return [diagnostic_of(after.file(path), selection.rule(name), finding, "error") for finding in findings]


def _changed_blocks(before: Snapshot, after: Snapshot, session: Session) -> Iterator[Finding]:
    from mindlint.sessions.compacted import is_in_compacted_file
    from mindlint.sessions.mind import mind_of
    from mindlint.sessions.old_blocks import Rewrite, below_the_top, compaction_of, rewrites

    path = session.mind_path
    olds, file = below_the_top(before.file(path), _ORIGIN), after.file(path)
    yield from map(rewrite_finding, rewrites(before, olds, file))
    for old in olds:
        marker = compaction_of(before, old, file)
        if not marker or not old.block.sections or is_in_compacted_file(before, session, old.words):
            continue
        if not before.history.head_holds(path, mind_of(old.file).words(old.block.body)):
            yield rewrite_finding(Rewrite(old, marker.name, is_gone=False))


def _lost_lines(before: Snapshot, after: Snapshot, path: str) -> Iterator[Finding]:
    from mindlint.sessions.growth import first_lost_line

    if lost := first_lost_line(before.file(path), after.file(path), before.settings.vocabulary):
        yield lost_line_finding(lost, _ORIGIN)
