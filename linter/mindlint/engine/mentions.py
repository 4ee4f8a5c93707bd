"""The lines of agent files that speak of some code. No rule sees a fault of meaning, so these are for a reader."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.redaction import redacted, redacted_span
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.references.claims.declarations import changed_names
from mindlint.references.listing import references_in
from mindlint.references.reference import Reference, Resolution
from mindlint.scope.files import checked_files
from mindlint.scope.session_secrets import known_around
from mindlint.scope.weight import Weight, weight_of
from mindlint.system.changes import changed_since
from mindlint.system.paths import is_markdown, upward
from mindlint.text.lazy import lazy
from mindlint.text.words import nfc

# What these kinds point at is one line of a manifest, so not every change to that file concerns them.
_ENTRIES = ("command", "version")
_WORD = lazy(r"[\w$]+")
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
            redacted_span(file, file.source.line_span(line), known_around(db, file.path)).strip(),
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

    @cache
    def files_by_changed_name() -> dict[str, str]:
        code = sorted(path for path in changed if not is_markdown(path))
        return {name: path for path in code for name in changed_names(path, _text(past, path), _text(db, path))}

    def has_its_own_line_changed(found: Resolution, snapshot: Snapshot) -> bool:
        file = snapshot.file(found.path)
        line = file.source.line_at(found.place.start).of(file.text).strip(" \t,") if found.place else file.text
        return line not in _text(past if snapshot is db else db, found.path)

    def matches(reference: Reference) -> str | None:
        if not changed:
            return None
        if reference.kind == "symbol":
            return next(filter(None, map(files_by_changed_name().get, _WORD.findall(reference.written))), None)
        snapshot, found = db, reference.resolve(db)
        if found.state != "found":
            snapshot, found = past, reference.resolve(past)
        if found.found and not db.tree.exists(found.path):
            return found.path
        if not found.found or nfc(found.path) not in changed:
            return None
        return found.path if reference.kind not in _ENTRIES or has_its_own_line_changed(found, snapshot) else None

    return matches


def _text(db: Snapshot, path: str) -> str:
    file = db.readable(path)
    return file.text if file else ""
