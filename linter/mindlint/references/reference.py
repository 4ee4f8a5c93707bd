"""The one type for everything in a file that points somewhere. `listing.py` lists a file's."""

from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc


class Resolution(NamedTuple):
    state: Literal["found", "missing", "ambiguous", "unjudged"]
    path: str = ""  # the file or folder that was found, or that is missing
    place: Span | None = None  # within that file: a heading, the cited lines or a declaration

    @property
    def found(self) -> str | None:
        return self.path if self.state == "found" else None


UNJUDGED = Resolution("unjudged")


class Reference:
    """A pointer as it is written. Each kind is a subclass, beside the code that finds it."""

    kind: ClassVar[str]

    def __init__(self, file: File, span: Span, target_span: Span, part_span: Span | None = None) -> None:
        self.file = file
        self.span = span  # all of it
        self.target_span = target_span  # the path or the name
        self.part_span = part_span  # what picks a part of the target: a fragment, a section or line numbers

    @cached_property
    def written(self) -> str:
        """The path or the name, in NFC."""
        return nfc(self.target_span.of(self.file.text))

    def resolve(self, db: Snapshot) -> Resolution:
        raise NotImplementedError

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        """The edits that make it point at `path`, written in the way that it is now.

        `folder` is where its own file will be, if that moves too. The list is empty if the text can stay, and None if
        this kind of reference cannot say that path.
        """
        return None

    def _rewritten(self, text: str) -> list[Edit]:
        return [] if nfc(text) == self.written else [Edit(self.target_span, text)]
