"""What the commands share: opening the project, finding the files that were asked for, and printing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mindlint.commands.roots import choose_root, within
from mindlint.db.redaction import without_secrets
from mindlint.db.snapshot import Snapshot
from mindlint.output.terminal import escaped

if TYPE_CHECKING:
    from argparse import Namespace


def say(line: str) -> None:
    """Prints a line that holds a project's own words."""
    print(escaped(without_secrets(line)))


def open_snapshot(options: "Namespace", paths: Iterable[str] = ()) -> Snapshot:
    return Snapshot.open(choose_root(options, paths), options.config)


def targets(db: Snapshot, given: list[str], *, everything: bool) -> tuple[list[str], frozenset[str]]:
    """The files to check, and those of them that were named. Naming a folder asks for all its markdown."""
    from mindlint.engine.job import Target
    from mindlint.engine.targets import files_for

    return files_for(db, [Target(written, within(db.root, written)) for written in given], everything=everything)
