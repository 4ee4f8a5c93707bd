"""`mindlint mind-check`."""

import json
from contextlib import closing
from typing import TYPE_CHECKING

from mindlint.commands.locating import open_snapshot
from mindlint.commands.sessions import existing_session, print_checks, read_draft, require_budget, with_draft
from mindlint.db.snapshot import Focus
from mindlint.engine.session_checks import check_session
from mindlint.output.formats import print_report
from mindlint.rules.checks import CHECKS, LAST_PAUSE_CHECK

if TYPE_CHECKING:
    from argparse import Namespace


def run(options: "Namespace") -> int:
    with closing(open_snapshot(options)) as db:
        found = existing_session(db, options.session)
        if options.draft is None:
            view = db.focused(Focus(options.session, options.closed))
        else:
            view = with_draft(db, options.session, options.draft, read_draft(options.draft), closed=options.closed)
        require_budget(db, found, draft=options.draft is not None)
        report, verdicts = check_session(view, max(CHECKS) if options.audit else LAST_PAUSE_CHECK)
    if options.format == "json":
        from mindlint.output.json import document

        print(json.dumps({**document(report), "checks": [verdict._asdict() for verdict in verdicts]}, indent=2))
    elif options.format in ("text", "concise"):
        print_checks(report, verdicts, db, options.format)
    else:
        print_report(report, options.format, db)
    return report.exit_code()
