"""What may be typed at a place."""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.engine.selection import Selection
from mindlint.packs.pack import packs_of
from mindlint.sessions.reading import reading
from mindlint_lsp.features.completion.minds import in_mind
from mindlint_lsp.features.completion.offers import Completion, Cursor, completing
from mindlint_lsp.features.completion.paths import in_reference
from mindlint_lsp.features.symbols import title_of

TRIGGERS = "[(#/\u00a7"
# The names end at `--`, which opens the reason or closes the comment.
_IN_SUPPRESSION = re.compile(r"mindlint:\s*(?:disable[\w-]*|enable)\s+(?:\w[\w/-]*[,\s]+)*(\w[\w/-]*|)$")


def completions(db: Snapshot, selection: Selection, file: File, offset: int) -> list[Completion]:
    cursor = Cursor(file, offset)
    if match := _IN_SUPPRESSION.search(cursor.before):
        return _rule_names(selection, cursor, match[1])
    if not file.markdown or offset - 1 in file.document.code_blocks:
        return []
    mind = reading(db, file)
    if (found := in_reference(db, cursor, mind)) is not None:
        return found
    return list(in_mind(db, mind, cursor) if mind else _unit_ids(db, cursor))


def _rule_names(selection: Selection, cursor: Cursor, typed: str) -> list[Completion]:
    """A family's name is a whole selector too, so only its `/` shows that a rule is meant."""
    return [
        Completion(name, cursor.typed(typed), "rule", selection.rule(name).summary, is_sure="/" in typed)
        for name in selection.all_names
    ]


def _unit_ids(db: Snapshot, cursor: Cursor) -> Iterator[Completion]:
    for pack in packs_of(db, cursor.file):
        units = pack.group_of(cursor.file.path).units
        span, names = completing(cursor, units)
        yield from (Completion(name, span, "unit", title_of(units[name].file, units[name].title)) for name in names)
