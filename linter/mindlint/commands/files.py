"""`mindlint files`: each file in scope with its role, and why nothing loads it where that is so."""

from argparse import Namespace

from mindlint.commands.locating import open_snapshot, say, targets
from mindlint.scope.files import role_of
from mindlint.scope.weight import why_unloaded


def run(options: Namespace) -> int:
    db = open_snapshot(options, options.paths)
    for path in targets(db, options.paths, everything=options.all)[0]:
        role, reason = str(role_of(db, path)), why_unloaded(db, path)
        # One word, so that the path stays the second column.
        label = role if reason in (None, role) else f"{role}:{reason}"
        say(f"{label:<12} {path}")
    return 0
