"""Markdown in a harness's folder whose extension keeps it from being read."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import real_folder
from mindlint.markdown.front_matter import entries
from mindlint.rules.agent._folder_notes import once_for_all
from mindlint.rules.base import Finding
from mindlint.scope.misplaced import names_by_ending, wrong_ending
from mindlint.scope.roles import skill_folder
from mindlint.scope.symlinks import spellings


def ending_faults(db: Snapshot, file: File) -> Iterator[Finding]:
    for name in spellings(db, file.path):
        if match := wrong_ending(db, name):
            schema, ending = match.row.front_matter, match.row.ending
            has_keys = bool(entries(file).keys() & (schema.keys.keys() if schema else {"description"}))
            right, wrong = names_by_ending(db, real_folder(match), ending)
            if has_keys or (ending == ".mdc" and name in wrong and not skill_folder(name, db.tree.exists)):
                message = f"{match.harness.title} ignores this file, as its name does not end in `{ending}`"
                finding = Finding(file.source.line_span(1), message, "rename it", key="")
                finding = finding if has_keys and schema else finding._replace(severity="warning")
                is_shared = not right and (ending == ".mdc" or _all_have_front_matter(db, tuple(wrong)))
                yield from once_for_all(db, name, wrong if is_shared else [], finding)
            return


@query
def _all_have_front_matter(db: Snapshot, names: tuple[str, ...]) -> bool:
    return all(file and entries(file) for file in map(db.readable, names))
