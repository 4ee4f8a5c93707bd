"""Whether a file that may only grow has kept all its lines."""

from typing import NamedTuple

from mindlint.config.vocabulary import Vocabulary
from mindlint.db.file import File
from mindlint.db.query import kept
from mindlint.db.secrets import secrets
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import session
from mindlint.sessions.masking import is_same_but_masked
from mindlint.sessions.versions import blobs_to_honour, version
from mindlint.text.span import Edit, Span, splice
from mindlint.text.words import nfc


class LostLine(NamedTuple):
    old_number: int
    new_span: Span  # the line that stands where it was


def first_lost_line(old: File, new: File, vocabulary: Vocabulary) -> LostLine | None:
    """The first line of the old version that the new one lacks.

    Lines may be added anywhere, the last one may be continued, and a mask may replace a secret. The title is free.
    """
    if new.source.composed.text.startswith(old.source.composed.text.rstrip()):
        return None
    before, after = _lines(old), _lines(new)
    if before and before[0][1].startswith("# "):
        del before[0]
    position = 0
    for number, line in before:
        is_last = number == before[-1][0]
        matches = (
            place
            for place in range(position, len(after))
            if is_same_but_masked(line, after[place][1], vocabulary, old)
            or (is_last and after[place][1].startswith(line))
        )
        if (found := next(matches, None)) is None:
            in_its_place = after[min(max(position, after[0][1].startswith("# ")), len(after) - 1)][0] if after else 1
            return LostLine(number, new.source.line_span(in_its_place))
        position = found + 1
    return None


def _lines(file: File) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers. A secret of several lines counts as one, as its mask does."""
    spans = (Span(secret.start, secret.end) for secret in secrets(file))
    text = splice(file.text, (Edit(span, span.of(file.text).replace("\n", " ")) for span in spans))
    lines, start = [], 0
    for line in text.split("\n"):
        if line.strip():
            lines.append((file.source.line_of(start), nfc(line).strip()))
        start += len(line) + 1
    return lines


@kept
def fullest_version(db: Snapshot, number: str, path: str) -> tuple[str, str] | None:
    """The blob that a file must have grown from, and its origin: the newest, less any that lost lines themselves."""
    fullest = None
    for blob, origin in blobs_to_honour(db, session(db, number), path):
        vocabulary = db.settings.vocabulary
        if not fullest or not first_lost_line(version(db, path, fullest[0]), version(db, path, blob), vocabulary):
            fullest = blob, origin
    return fullest
