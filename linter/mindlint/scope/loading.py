"""What one harness puts before its agent when that works at a path."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.harnesses.registry import Match, folder_of, real_folder
from mindlint.harnesses.table import Harness, Place
from mindlint.scope.cuts import Cut, cuts_of
from mindlint.scope.glob_matching import glob_matcher
from mindlint.scope.harness_settings import values_of
from mindlint.scope.import_paths import imports_in
from mindlint.scope.misplaced import markdown_below
from mindlint.scope.readers import listed_files, places_in_force, readers_of_name
from mindlint.scope.rule_globs import EVERY_FILE, activation_of, glob_spans
from mindlint.scope.symlinks import other_names
from mindlint.system.paths import parent_of, path_in, upward

When = Literal["start", "path"]


class Loaded(NamedTuple):
    path: str  # as the harness names it, which may be through a symlink
    size: int
    when: When
    why: str
    cut: Cut | None = None


def loaded_files(db: Snapshot, harness: Harness, path: str) -> list[Loaded]:
    """In loading order and each once: those of a session that starts at the root, and then those that `path` adds."""
    found = list(_from_places(db, harness, path))
    found += [Loaded(name, db.tree.size(name), "start", "listed in its settings") for name in listed_files(db, harness)]
    first: dict[str | None, Loaded] = {}
    for loaded in sorted(found, key=lambda loaded: loaded.when == "path"):
        first.setdefault(db.tree.file_at(loaded.path), loaded)
    return list(first.values())


def _from_places(db: Snapshot, harness: Harness, path: str) -> Iterator[Loaded]:
    is_folder = db.tree.is_folder(path)
    worked_on = [name for name in db.tree.files if name.startswith(f"{path}/")] if is_folder else [path]
    places = [place for place in places_in_force(db, harness) if place.loads_by_itself]
    excluded = [glob_matcher(glob) for glob in values_of(db, harness.excluded_files)]
    for base in reversed(upward(path if is_folder else parent_of(path))):
        for match in (Match(harness, place, base) for place in places if place.nested or not base):
            for name in _names_in(db, match):
                if not any(matches(name) for matches in excluded):
                    yield from _with_imports(db, match, name, worked_on)


def _names_in(db: Snapshot, match: Match[Place]) -> list[str]:
    """The files that are in a place at one base."""
    if folder_of(match.row):
        folder = real_folder(match)
        linked = (name for names in other_names(db).values() for name in names if name.startswith(f"{folder}/"))
        names = sorted({*markdown_below(db, folder), *linked})
    else:
        names = [path_in(match.base, match.row.glob)]
    return [name for name in names if db.tree.file_at(name) and match in readers_of_name(db, name)]


def _with_imports(db: Snapshot, match: Match[Place], name: str, worked_on: list[str]) -> Iterator[Loaded]:
    file = db.readable(name)
    reason = _reason(file, match, worked_on)
    if not reason:
        return
    size = db.tree.size(db.tree.file_at(name) or name)
    yield Loaded(name, size, *reason, min(cuts_of(db, file, match), default=None) if file else None)
    if file and match.row.imports and match.harness.imports:
        yield from _imported(db, match.harness, file, reason[0], match.harness.imports.hops, {file.path})


def _reason(file: File | None, match: Match[Place], worked_on: list[str]) -> tuple[When, str] | None:
    """When the file loads and why. None if it waits for a request or for other files."""
    scoping = match.row.front_matter.scoping if match.row.front_matter else None
    activation = activation_of(file, scoping) if file and scoping else "always"
    if activation == "always":
        return ("path", f"for work in {match.base}/") if match.base else ("start", "always")
    if activation == "globs" and file and scoping:
        from_base = [name[len(match.base) :].lstrip("/") for name in worked_on]
        for glob in (span.of(file.text) for span in glob_spans(file, scoping)):
            why = f"its `{scoping.globs}` has {glob}"
            if scoping.floats and glob in EVERY_FILE:
                return "start", why
            if any(map(glob_matcher(f"**/{glob}" if scoping.floats else glob), from_base)):
                return "path", why
    return None


def _imported(db: Snapshot, harness: Harness, file: File, when: When, hops: int, seen: set[str]) -> Iterator[Loaded]:
    targets: list[str] = []
    with suppress(LimitError):
        if hops and harness.imports:
            targets = [found.target for found in imports_in(db, file, harness.imports) if found.state == "loads"]
    for target in targets:
        if target not in seen and db.tree.file_at(target):
            seen.add(target)
            yield Loaded(target, db.tree.size(target), when, f"imported by {file.path}")
            if imported := db.readable(target):
                yield from _imported(db, harness, imported, when, hops - 1, seen)
