"""For the rules that judge a file by the rest of its pack."""

from collections.abc import Callable, Iterator
from functools import wraps

from mindlint.db.file import File
from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.packs.pack import Pack, packs, packs_of
from mindlint.rules.base import Check, Finding

Finder = Callable[[Pack, File], Iterator[Finding]]


def across_the_pack(find: Finder) -> Check:
    """Makes a rule's check of a function that reads the whole pack.

    A sound file depends only on the list of files at fault, so an edit to one unit does not check every file again.
    """

    @kept
    @wraps(find)  # its answer is kept under that name
    def paths_at_fault(db: Snapshot) -> dict[str, None]:
        return {file.path: None for pack in packs(db) for file in pack.members if _is_at_fault(find, pack, file)}

    def check(file: File, db: Snapshot) -> Iterator[Finding]:
        if file.path in paths_at_fault(db):
            for pack in packs_of(db, file):
                yield from find(pack, file)

    return check


def _is_at_fault(find: Finder, pack: Pack, file: File) -> bool:
    try:
        return file.path in pack.refusals or next(find(pack, file), None) is not None
    except LimitError:
        return True
