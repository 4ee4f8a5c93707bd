"""All the references of a file."""

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.citation_references import citation_references
from mindlint.references.claims.references import claim_references
from mindlint.references.globs import glob_references
from mindlint.references.hooks import config_references
from mindlint.references.links import import_references, link_references, wiki_link_references
from mindlint.references.path_mentions import path_mentions
from mindlint.references.reference import Reference
from mindlint.references.sections import section_references
from mindlint.references.trees import tree_entries


def references_in(db: Snapshot, file: File) -> list[Reference]:
    """In the order of the text, whether they resolve or not. Two that overlap may respell with the same edit."""
    if not file.markdown:
        return sorted(config_references(db, file), key=lambda reference: reference.span)
    found: list[Reference] = [
        *link_references(file),
        *wiki_link_references(file),
        *import_references(db, file),
        *path_mentions(file),
        *tree_entries(db, file),
        *glob_references(db, file),
        *citation_references(file),
        *section_references(file),
        *config_references(db, file),
        *claim_references(db, file),
    ]
    return sorted(found, key=lambda reference: reference.span)
