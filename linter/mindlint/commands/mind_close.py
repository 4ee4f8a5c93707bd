"""`mindlint mind-close`."""

from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.locked_mind import locked_mind
from mindlint.commands.sessions import print_checks, require_budget, tell_of_unfinished_pause
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.session_checks import check_session
from mindlint.engine.sweep import with_sweep
from mindlint.errors import RefusedError
from mindlint.rules.checks import CHECKS
from mindlint.scope.session_layout import Session
from mindlint.sessions.compacted import whole_blocks
from mindlint.sessions.items import open_items
from mindlint.sessions.markers import end_marker
from mindlint.text.source import Source


def run(options: Namespace) -> int:
    with locked_mind(options) as held:
        found = held.session
        if found.end_path:
            say(f"Session {found.number} is closed already, by {found.end_path}. Nothing was changed.")
            return 0
        require_budget(held.db, found)
        view = held.db.focused(Focus(found.number, closed=True, whole_files=True))
        report, verdicts = check_session(view, max(CHECKS))
        whole, leaks = with_sweep(report, view, found.number)
        print_checks(whole, verdicts, view)
        if report.exit_code() or leaks:
            cause = "it would fail its checks" if report.exit_code() else "it holds a secret"
            raise RefusedError(f"session {found.number} stays open, since {cause}")
        marker = end_marker(view, found, len(whole_blocks(view, found.number)))
        held.create(marker.path, Source.of(marker.text))
        tell_of_unfinished_pause(view, found)
        say(f"Wrote {marker.path}.")
        _tell_of_items(view, found)
    return 0


def _tell_of_items(db: Snapshot, found: Session) -> None:
    for item in open_items(db, found):
        is_carried = db.settings.vocabulary.is_a("carry_labels", item.label)
        outcome = "Goes on to the next session" if is_carried else "Open, and not carried to the next session"
        say(f'{outcome}: "{item.name}" [{item.label or "no label"}].')
