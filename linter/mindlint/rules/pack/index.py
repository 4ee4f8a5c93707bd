"""A unit that the pack's index leaves out, or a row of the index that names no unit.

People and agents pick work from the index, so what it lacks is never done.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.packs.pack import packs_of
from mindlint.rules.base import Finding, rule
from mindlint.rules.examples import pack

_TASKS = pack('index = "INDEX.md"', "## T1 Cache\n\n## T2 Index\n")


@rule(
    level="warning", bad={**_TASKS, "INDEX.md": "- T1 Cache\n"}, good={**_TASKS, "INDEX.md": "- T1 Cache\n- T2 Index\n"}
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for owner in packs_of(db, file):
        if not owner.index:
            continue
        named = [(unit.id, unit.title) for unit in owner.units.get(file.path, ())]
        if not named and file.path in owner.file_ids and file is not owner.index:
            named = [(owner.file_ids[file.path], file.source.line_span(1))]
        for name, span in named:
            if name not in owner.listed_names and (file.path not in owner.listed_names or file is owner.index):
                yield Finding(span, f"{name} is not in the index", f"add a row to {owner.index.path}", key=name)
        for row in owner.listed if file is owner.index else ():
            if row.id and row.id not in owner.known_ids:
                yield Finding(row.span, f"the index lists {row.id}, which is not in the pack")
