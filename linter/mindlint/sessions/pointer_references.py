"""The pointers of E sections as references, for fixes, hovers and renames."""

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import without_suffix
from mindlint.references.reference import UNJUDGED, Reference, Resolution
from mindlint.references.spelling import as_link_target, spelled_like
from mindlint.scope.session_layout import Session
from mindlint.sessions.pointers import Pointer, pointers_of
from mindlint.sessions.reading import reading
from mindlint.system.paths import is_within, joined
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc


class RunPointer(Reference):
    """A pointer to a run's result. One that is pending resolves as missing."""

    kind = "pointer"

    def __init__(self, file: File, session: Session, pointer: Pointer) -> None:
        text = pointer.span.of(file.text)
        start = pointer.span.end - len(text.lstrip())
        super().__init__(file, pointer.span, Span(start, start + len(without_suffix(text.strip()))))
        self._session, self._pointer = session, pointer

    def resolve(self, db: Snapshot) -> Resolution:
        if self._pointer.state == "unjudged":
            return UNJUDGED
        return Resolution("missing" if self._pointer.is_dead else "found", self._pointer.path)

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        """From the session's folder if it was written so, and else from the root."""
        kind, written = self._pointer.kind, self.written
        if (kind == "link" and written.startswith("[")) or (kind == "word" and " " in path):
            return None  # the path is in a link's definition, or would fall into two words
        was_local = joined(self._session.folder, written) == nfc(self._pointer.path)
        base = self._session.folder if folder is None else folder
        is_local = was_local and (kind == "link" or is_within(path, base))
        text = spelled_like(written, path, base if is_local else "")
        return self._rewritten(as_link_target(text) if kind == "link" else text)


def run_pointers(db: Snapshot, file: File) -> list[RunPointer]:
    """The pointers of every block of a mind file or a draft, in the order of the text."""
    if not (found := reading(db, file)):
        return []
    session, mind, _ = found
    items = (item for block in mind.blocks for item in mind.items(block, "E", db.settings.vocabulary))
    pointers = (pointer for item in items for pointer in pointers_of(db, session, mind, item))
    return [RunPointer(file, session, pointer) for pointer in sorted(pointers)]
