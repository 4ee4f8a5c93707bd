"""The lines of agent files that speak of some code. No rule sees a fault of meaning, so these are for a reader."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.paths import upward
from mindlint.db.redaction import redacted, redacted_span, without_secrets
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.references.claims.declarations import changed_names
from mindlint.references.listing import references_in
from mindlint.references.reference import Reference, Resolution
from mindlint.scope.files import checked_files
from mindlint.scope.weight import Weight, weight_of
from mindlint.system.changes import changed_since
from mindlint.text.words import nfc

# What these kinds point at is one small part of a file, so not every change to that file concerns them.
_NAMES = ("symbol", "command", "version")
Matcher = Callable[[Reference], str | None]  # gives the file, if the reference points at one of those that are meant


class MentioningLine(NamedTuple):
    path: str
    line: int
    text: str
    targets: list[str]


def mentioning_lines(db: Snapshot, matchers: list[Matcher]) -> Iterator[MentioningLine]:
    paths = (path for path in checked_files(db, False) if weight_of(db, path) in (Weight.FULL, Weight.WARNING))
    for file in filter(None, map(db.readable, paths)):
        with suppress(LimitError):  # `check` reports it
            yield from _lines_of(db, file, matchers)
        file.drop_syntax()


def _lines_of(db: Snapshot, file: File, matchers: list[Matcher]) -> list[MentioningLine]:
    by_line: dict[int, set[str]] = {}
    for reference in references_in(db, file):
        if targets := {path for matches in matchers if (path := matches(reference)) and path != file.path}:
            by_line.setdefault(file.source.line_of(reference.span.start), set()).update(targets)
    return [
        MentioningLine(
            redacted(file.path),
            line,
            without_secrets(redacted_span(file, file.source.line_span(line)), file).strip(),
            sorted(map(redacted, targets)),
        )
        for line, targets in by_line.items()
    ]


def pointing_at(db: Snapshot, paths: set[str]) -> Matcher:
    """Matches a reference to one of these files, or to anything in one of these folders."""
    wanted = set(map(nfc, paths))

    def matches(reference: Reference) -> str | None:
        path = reference.resolve(db).path
        return path if path and not wanted.isdisjoint(upward(nfc(path))) else None

    return matches


def pointing_at_changes(db: Snapshot, base: str) -> Matcher:
    """Matches a reference to a file, or to a name in one, that has changed since a commit."""
    past, changed = db.at(base), set(map(nfc, changed_since(db.git, base)))
    names: dict[str, set[str]] = {}

    def text_of(snapshot: Snapshot, path: str) -> str:
        file = snapshot.readable(path)
        return file.text if file else ""

    def has_changed(reference: Reference, found: Resolution, snapshot: Snapshot) -> bool:
        path = found.path
        if reference.kind == "symbol":
            if path not in names:
                names[path] = changed_names(path, text_of(past, path), text_of(db, path))
            return not names[path].isdisjoint(re.findall(r"[\w$]+", reference.written))
        if reference.kind in _NAMES and found.place:
            file = snapshot.file(path)
            line = file.source.line_at(found.place.start).of(file.text).strip(" \t,")
            return line not in text_of(past if snapshot is db else db, path)
        return True

    def matches(reference: Reference) -> str | None:
        snapshot, found = db, reference.resolve(db)
        if changed and found.state == "missing":
            snapshot, found = past, reference.resolve(past)
        if not found.found:
            return None
        if not db.tree.exists(found.path):
            return found.path
        return found.path if nfc(found.path) in changed and has_changed(reference, found, snapshot) else None

    return matches
