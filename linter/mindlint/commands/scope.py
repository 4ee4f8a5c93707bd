"""`mindlint scope`."""

from argparse import Namespace
from contextlib import closing
from fnmatch import fnmatchcase

from mindlint.commands.locating import open_snapshot, say
from mindlint.db.file import File
from mindlint.db.paths import upward
from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.errors import StateError, UsageError
from mindlint.packs.boundary import BoundaryLine, boundary_lines
from mindlint.packs.pack import packs
from mindlint.system.changes import changed_since
from mindlint.system.git import GitError
from mindlint.text.words import did_you_mean, nfc, plural


def run(options: Namespace) -> int:
    with closing(open_snapshot(options)) as db:
        file, lines = _boundary(db, nfc(options.id))
        changed = _changed(db, options.since)
    denied = unlisted = 0
    for path in changed:
        holding = [line for line in lines if any(_holds(db, written, nfc(path)) for written in line.paths)]
        if not holding:
            unlisted += 1
            say(f"{path}: warning: the boundary of {options.id} does not name it")
        elif (denying := [line for line in holding if line.allows is False]) and not any(
            line.allows for line in holding
        ):
            denied += 1
            say(f"{path}: error: the boundary of {options.id} denies it: {redacted(denying[0].text, file)}")
    counts = f"{len(changed) - denied - unlisted} allowed, {denied} denied, {unlisted} not named"
    say(f"{plural(len(changed), 'file')} changed since {options.since}: {counts}.")
    return int(bool(denied))


def _boundary(db: Snapshot, wanted: str) -> tuple[File, list[BoundaryLine]]:
    units = [(pack, unit) for pack in packs(db) for held in pack.units.values() for unit in held]
    named = [(pack, unit) for pack, unit in units if unit.id == wanted]
    if not named:
        raise UsageError(f"no pack has a unit {wanted}{did_you_mean(wanted, (unit.id for _, unit in units))}")
    bounded = [(unit, unit.called(pack.table.boundary)) for pack, unit in named if pack.table.boundary]
    if not bounded:
        raise StateError(db.settings.path or "", f"the pack {named[0][0].name} has no `boundary` key")
    if len({unit.file.path for unit, _ in bounded}) > 1:
        raise UsageError(f"{wanted} is in several files: {', '.join(unit.file.path for unit, _ in bounded)}")
    unit, fields = bounded[0]
    if not fields:
        raise StateError(unit.file.path, f"{wanted} has no boundary field")
    values = (nfc(field.value.of(unit.file.document.visible)) for field in fields)
    return unit.file, [line for value in values for line in boundary_lines(value)]


def _changed(db: Snapshot, since: str) -> list[str]:
    try:
        has_commits = db.git.repository().head is not None
        commit = db.git.commit_id(since)
        if not commit and (has_commits or since != "HEAD"):
            raise UsageError(f"--since: {since} is not a commit")
        return changed_since(db.git, commit)
    except GitError as error:
        raise StateError(db.root, f"`scope` needs git: {error}") from None


def _holds(db: Snapshot, written: str, path: str) -> bool:
    """The file itself or a folder above it. A path that is not at the root may be the tail of one."""
    written = written.removeprefix("./").strip("/")
    spellings = {written, written.replace("**/", "")}
    if not db.tree.exists(written):
        spellings |= {f"*/{spelling}" for spelling in spellings}
    return any(fnmatchcase(part, spelling.replace("[", "[[]")) for part in upward(path)[:-1] for spelling in spellings)
