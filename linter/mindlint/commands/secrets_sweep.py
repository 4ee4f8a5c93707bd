"""`mindlint secrets-sweep`."""

from argparse import Namespace

from mindlint.commands.locating import open_snapshot
from mindlint.commands.sessions import existing_session
from mindlint.engine.sweep import sweep_session
from mindlint.output.formats import print_report


def run(options: Namespace) -> int:
    db = open_snapshot(options)
    report = sweep_session(db, existing_session(db, options.session).number)
    print_report(report, options.format, db)
    return report.exit_code(strict=True)
