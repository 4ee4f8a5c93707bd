"""`mindlint secrets-sweep`."""

from argparse import Namespace

from mindlint.commands.locating import open_snapshot
from mindlint.commands.sessions import existing_session
from mindlint.db.snapshot import Focus
from mindlint.engine.diagnostic import Report
from mindlint.engine.run import lint_files
from mindlint.engine.selection import Selection
from mindlint.output.formats import print_report
from mindlint.scope.files import is_session_text
from mindlint.scope.session_layout import session_files


def run(options: Namespace) -> int:
    db = open_snapshot(options).focused(Focus(options.session, whole_files=True))
    db.settings.levels, db.settings.overrides = (
        {},
        [],
    )  # a sweep that the config could turn off would look clean
    paths = [path for path in session_files(db, existing_session(db, options.session)) if is_session_text(db, path)]
    found = lint_files(db, Selection(db, ["secret"]), paths)
    report = Report([diagnostic for diagnostics in found for diagnostic in diagnostics], len(paths), {})
    print_report(report, options.format, db)
    return report.exit_code(strict=True)
