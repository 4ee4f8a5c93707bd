"""Moving files and folders."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import checked_files
from mindlint.system.paths import parent_of, upward
from mindlint.text.words import nfc
from mindlint_lsp.features.renaming.mending import Edits, references_to_mend, without_overlaps


def edits_for_moves(db: Snapshot, moves: dict[str, str]) -> Edits:
    """`moves` has the new path for each old one. The edits are for the files as they are before the move."""
    new_paths = {nfc(old): new for old, new in moves.items()}

    def moved(path: str) -> str | None:
        path = nfc(path)
        return next((new_paths[old] + path[len(old) :] for old in upward(path) if old in new_paths), None)

    edits: Edits = {}
    for reference in references_to_mend(db, moves, also_in=filter(moved, checked_files(db, True))):
        file, resolution = reference.file, reference.resolve(db)
        own_path, target = moved(file.path), moved(resolution.path)
        # A link to a file that is yet to be made keeps its meaning too.
        is_meant = resolution.state == "found" or (resolution.state == "missing" and reference.kind == "link")
        if is_meant and (target or own_path):
            folder = parent_of(own_path) if own_path else None
            edits.setdefault(file.path, []).extend(reference.respell(db, target or resolution.path, folder) or ())
    return without_overlaps(edits)
