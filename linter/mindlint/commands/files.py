"""`mindlint files`."""

from argparse import Namespace

from mindlint.commands.locating import open_project, say, targets
from mindlint.scope.files import role_of


def run(options: Namespace) -> int:
    project = open_project(options, options.paths)
    for path in targets(project, options.paths, everything=options.all)[0]:
        say(f"{role_of(project, path):<12} {path}")
    return 0
