"""`mindlint files`."""

from argparse import Namespace

from mindlint.commands.locating import open_snapshot, say, targets
from mindlint.scope.files import role_of


def run(options: Namespace) -> int:
    db = open_snapshot(options, options.paths)
    for path in targets(db, options.paths, everything=options.all)[0]:
        say(f"{role_of(db, path):<12} {path}")
    return 0
