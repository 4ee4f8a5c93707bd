"""Which references a rename may change."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from mindlint.db.file import File
from mindlint.db.query import kept
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.links import unquoted
from mindlint.references.drift import pinned_commit
from mindlint.references.reference import Reference
from mindlint.scope.files import checked_files, is_record
from mindlint.scope.session_layout import session_of
from mindlint.sessions.reading import reading
from mindlint.system.paths import base_name
from mindlint.text.span import Edit, Span
from mindlint.text.words import caseless
from mindlint_lsp.features.targets import path_references

Edits = dict[str, list[Edit]]  # by path


def references_to_mend(db: Snapshot, targets: Iterable[str], also_in: Iterable[str]) -> Iterator[Reference]:
    """Those of each file that may name one of the targets, and of the files `also_in`."""
    naming = (path for target in targets for path in _files_holding(db, _telling_word(target)))
    for file in filter(None, map(db.readable, sorted({*naming, *also_in}))):
        with suppress(LimitError):
            if part := _open_to_change(db, file):
                yield from (reference for reference in path_references(db, file) if part.touches(reference.span.start))


def _telling_word(path: str) -> str:
    """A part of the name that every spelling has, whatever it escapes or leaves off."""
    name = caseless(base_name(path))
    return max(re.findall(r"\w+", name.rpartition(".")[0] or name), key=len, default="")


@kept
def _files_holding(db: Snapshot, word: str) -> list[str]:
    """Among all markdown: a README's links break too, though it is not checked."""
    files = filter(None, map(db.readable, checked_files(db, True)))
    return [file.path for file in files if word in caseless(unquoted(file.text))]


def _open_to_change(db: Snapshot, file: File) -> Span | None:
    """What tells of the past is left alone: a record, and all of a session but the top block of a live one."""
    if session := session_of(db, file.path):
        found = reading(db, file) if session.is_live else None
        return found.mind.blocks[0].span if found and found.mind.blocks else None
    is_past = is_record(db, file.path) or pinned_commit(file)
    return None if is_past or file.source.first_bad_byte else Span(0, len(file.text))


def without_overlaps(edits: Edits) -> Edits:
    """Two references may share their text, as a link and its citation do. The first edit of it stands."""
    found: Edits = {}
    for path, own in edits.items():
        for edit in sorted(set(own)):
            if path not in found or found[path][-1].span.end <= edit.span.start:
                found.setdefault(path, []).append(edit)
    return found
