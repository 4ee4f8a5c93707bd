"""`mindlint files`: each file in scope with its role, and why nothing loads it where that is so."""

from argparse import Namespace

from mindlint.commands.locating import open_snapshot, say, targets
from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import role_of
from mindlint.scope.weight import why_unloaded

_LEAST_WIDTH = 12


def run(options: Namespace) -> int:
    db = open_snapshot(options, options.paths)
    labels = {path: _label(db, path) for path in targets(db, options.paths, everything=options.all)[0]}
    width = max([_LEAST_WIDTH, *map(len, labels.values())])
    for path, label in labels.items():
        say(f"{label:<{width}} {path}")
    return 0


def _label(db: Snapshot, path: str) -> str:
    """One word, so that the path stays the second column."""
    role, reason = str(role_of(db, path)), why_unloaded(db, path)
    return role if reason in (None, role) else f"{role}:{reason}"
