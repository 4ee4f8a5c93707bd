"""A table of the config that checks nothing.

Its globs match no file, or it is a pack with no unit or with a missing index. A check that checks nothing
must not look green.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import packs
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack
from mindlint.scope.files import files_matching


@rule(level="warning", bad=pack("", "## Cache\n"), good=pack("", "## T1 Cache\n"))
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for kind, index, message in _idle_tables(db):
        yield Finding(file.source.line_span(db.settings.table_line(kind, index)), message, key=message)


def _idle_tables(db: Snapshot) -> Iterator[tuple[str, int, str]]:
    settings = db.settings
    tables = {
        "fence": [(f"the fence {table.name}", table.files) for table in settings.fences],
        "constant": [(f"the constant {table.name}", table.files or []) for table in settings.constants],
        "budget": [("this budget", table.files) for table in settings.budgets],
    }
    for kind, named in tables.items():
        for index, (name, globs) in enumerate(named):
            if globs and not files_matching(db, globs):
                yield kind, index, f"{name} checks nothing: no file matches {', '.join(globs)}"
    for index, found in enumerate(packs(db)[: len(settings.packs)]):
        if not found.paths:
            yield (
                "pack",
                index,
                f"the pack {found.name} checks nothing: no markdown file matches {', '.join(found.table.files)}",
            )
        elif not any(found.units.values()) and not found.refusals:
            yield (
                "pack",
                index,
                f"the pack {found.name} has no unit: no `{found.table.unit}` opens with '{found.table.id}'",
            )
        if found.table.index and not found.index:
            yield "pack", index, f"the index of the pack {found.name}, {found.table.index}, does not exist"
