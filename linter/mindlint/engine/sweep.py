"""Looking for secrets in every file of one session."""

import copy

from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.diagnostic import Report, in_order
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.scope.session_secrets import swept_files


def sweep_session(db: Snapshot, number: str) -> Report:
    """The secrets in the session's files and in the draft that `db` has in focus, with every copy of each."""
    db = db.focused((db.focus or Focus(number))._replace(session=number, whole_files=True))
    # A sweep that the config could turn off would look clean.
    db.settings = copy.copy(db.settings)
    db.settings.levels, db.settings.overrides, db.settings.memo = {}, [], {}
    paths, selection = swept_files(db, number), Selection(db, ["secret"])
    return Report([found for path in paths for found in lint_file(db, selection, path).diagnostics], len(paths), {})


def with_sweep(checked: Report, db: Snapshot, number: str) -> tuple[Report, bool]:
    """The report with the sweep's findings added, and whether it had any. Both see the secrets of a mind file."""
    swept = sweep_session(db, number).diagnostics
    merged = {(found.path, found.range, found.rule): found for found in (*checked.diagnostics, *swept)}
    return checked._replace(diagnostics=in_order(list(merged.values()))), bool(swept)
