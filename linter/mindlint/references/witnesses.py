"""Proof that a reference was once true."""

from mindlint.db.history import UNCOMMITTED
from mindlint.db.query import permanent
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import has_extension
from mindlint.references.dating import existed, instruction_files_above, revisions, text_before
from mindlint.references.reference import Reference
from mindlint.references.successors import successor
from mindlint.system.paths import parent_of
from mindlint.text.words import holds_word


def has_witness(db: Snapshot, reference: Reference, path: str) -> bool:
    """Whether an agent file named the deleted `path` while it existed.

    That is so if a commit that wrote the reference's line held the path. It is also so if the file, its sibling
    `CLAUDE.md` or `AGENTS.md`, or a file that the line came from, had that text just before the deletion.
    """
    file = reference.file
    written = revisions(db, file, reference.target_span)
    if any(revision.commit != UNCOMMITTED and existed(db, revision.commit, path) for revision in written):
        return True
    deletion = db.history.deletion(path)
    if not deletion or _may_be_for_output(db, path):
        return False
    siblings = (other for other in instruction_files_above(file.path) if parent_of(other) == file.folder)
    witnesses = dict.fromkeys([file.path, *siblings, *(revision.path for revision in written)])
    named_before = _named_before if deletion == UNCOMMITTED else _named_before_commit
    return any(named_before(db, deletion, witness, reference.written) for witness in witnesses)


def _may_be_for_output(db: Snapshot, path: str) -> bool:
    """Whether it is a folder that was emptied, not moved. One for output is rightly named while it is empty, too."""
    return not has_extension(path) and not successor(db, path)


def _named_before(db: Snapshot, deletion: str, witness: str, written: str) -> bool:
    return holds_word(text_before(db, deletion, witness), written)


_named_before_commit = permanent(_named_before)
