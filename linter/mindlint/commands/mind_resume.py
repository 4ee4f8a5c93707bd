"""`mindlint mind-resume`."""

from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.locked_mind import locked_mind
from mindlint.commands.sessions import print_checks, require_budget, tell_of_unfinished_pause
from mindlint.db.redaction import redacted_span
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.session_checks import check_session
from mindlint.output.items import item_summary
from mindlint.output.terminal import escaped
from mindlint.rules.checks import CHECKS
from mindlint.scope.session_layout import Session
from mindlint.scope.session_secrets import known_in_session
from mindlint.sessions.items import open_items, origin_of
from mindlint.sessions.markers import new_resume_marker
from mindlint.sessions.masked_view import with_secrets_masked
from mindlint.sessions.reload import Reloaded, to_reload
from mindlint.text.source import Source
from mindlint.text.span import Span


def run(options: Namespace) -> int:
    with locked_mind(options) as held:
        found, view = held.session, held.db.focused(Focus(options.session, whole_files=True))
        require_budget(view, found)
        path = held.open_file(to_rewrite=False).path
        report, verdicts = check_session(view, max(CHECKS))
        marker = new_resume_marker(view, found)
        held.create(marker.path, Source.of(marker.text))
        masked = with_secrets_masked(view, found)
        file, reloaded = masked.file(path), to_reload(view, found)
    # A slow reader of all this must not hold up another window's pause.
    print_checks(report, verdicts, view)
    tell_of_unfinished_pause(view, found)
    say(f"Wrote {marker.path}.")
    _print_part(path, redacted_span(file, Span(0, len(file.text))))
    _print_items(masked, found)
    for part in reloaded:
        _print_reloaded(view, found, part)
    view.close()
    return report.exit_code()


def _print_part(title: str, text: str = "") -> None:
    print()
    say(f"==> {title} <==")
    if text.strip():
        print(*map(escaped, text.strip("\n").split("\n")), sep="\n")


def _print_items(db: Snapshot, found: Session) -> None:
    items = open_items(db, found)
    _print_part(f"open items: {len(items)}")
    for item in items:
        say(item_summary(item, origin_of(db, found, item), found))
        for line in item.as_list_item().split("\n"):
            say(f"  {line}")


def _print_reloaded(db: Snapshot, found: Session, part: Reloaded) -> None:
    source = part.source
    title = f"{source.written} :: {source.part}" if source.part else source.written
    if part.file:
        _print_part(title, redacted_span(part.file, part.span, known_in_session(db, found.number)))
    elif source.path and not db.tree.exists(source.path):
        _print_part(title, "(It does not exist.)")
    elif source.part and source.path and db.tree.file_at(source.path):
        _print_part(title, "(No heading fits these words: open the file, and read that part yourself.)")
    else:
        _print_part(title, "(This is not a text file of the project: follow it yourself.)")
