"""What the project's manifests say of a language, a tool or a dependency, now and at an old commit."""

import re
from collections.abc import Iterator

from mindlint.db.query import kept, permanent, query
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.code_files import is_the_projects_own
from mindlint.references.claims.version_files import MANIFESTS, Pin, pins_by_subject
from mindlint.system.paths import base_name, path_in, upward

Pinned = tuple[str, str, bool]  # a manifest, its number, and whether that is a floor


def pins_of(path: str, text: str, subject: str) -> list[Pin]:
    return [pin for pin in pins_by_subject(base_name(path), text).get(subject, ()) if pin.number]


def pins_at(db: Snapshot, path: str, subject: str) -> list[Pin]:
    file = db.readable(path)
    return pins_of(path, file.text, subject) if file else []


@query
def _by_subject(db: Snapshot, path: str) -> dict[str, list[Pinned]]:
    file = db.readable(path)
    found = pins_by_subject(base_name(path), file.text) if file else {}
    return {subject: [(path, pin.number, pin.is_floor) for pin in pins] for subject, pins in found.items()}


@query
def manifests(db: Snapshot) -> list[str]:
    return sorted(filter(is_the_projects_own, (path for name in MANIFESTS for path in db.tree.ending_with(name))))


@kept
def subjects(db: Snapshot) -> frozenset[str]:
    """All that some manifest names."""
    return frozenset(subject for path in manifests(db) for subject in _by_subject(db, path))


@kept
def pinned(db: Snapshot, folder: str, subject: str) -> list[Pinned]:
    """What the nearest folder's manifests say of a subject. If none above it has any, those below the folder."""

    def said_in(paths: Iterator[str]) -> list[Pinned]:
        return [pin for path in paths for pin in _by_subject(db, path).get(subject, ()) if pin[1]]

    for above in upward(folder):
        if found := said_in(filter(db.tree.exists, (path_in(above, name) for name in MANIFESTS))):
            return found
    top = "" if folder.startswith(".") or not folder else f"{folder.partition('/.')[0]}/"
    return said_in(path for path in manifests(db) if path.startswith(top))


@permanent
def pinned_at(db: Snapshot, commit: str, folder: str, subject: str) -> list[Pinned]:
    return pinned(db.at(commit), folder, subject)


@kept
def is_still_named(db: Snapshot, name: str) -> bool:
    """Whether a manifest has the name in any form, or the package is now a folder of the project."""
    files = filter(None, map(db.readable, manifests(db)))
    named = re.compile(rf"(?<![\w./-]){re.escape(name)}(?![\w./-])")
    return bool(db.tree.ending_with(base_name(name))) or any(named.search(file.text) for file in files)
