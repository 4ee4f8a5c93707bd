"""The secrets in a file, and the views of it that hide them."""

from array import array
from typing import TYPE_CHECKING

from mindlint.db.file import File, fact
from mindlint.db.query import query
from mindlint.secrets.redaction import starred
from mindlint.secrets.scanner import Secret, find_secrets, known_secrets
from mindlint.secrets.shape import Found

if TYPE_CHECKING:
    from mindlint.secrets.copies import KnownSecrets

_UNSEEN = "\0\u00ad\u200b\u200c\u2060\ufeff"


@fact(Secret)
def secrets(file: File) -> list[Secret]:
    """The file's secrets and their copies, in order."""
    text = file.text
    found = find_secrets(text)
    if not any(character in text for character in _UNSEEN):
        return found
    # A key stays readable with a zero-width character pasted into it, or with the NULs of UTF-16 that has no BOM.
    offsets = array("i", (offset for offset, character in enumerate(text) if character not in _UNSEEN))
    seen = find_secrets(text.translate(dict.fromkeys(map(ord, _UNSEEN))))
    whole = [secret._replace(start=offsets[secret.start], end=offsets[secret.end - 1] + 1) for secret in seen]
    merged: list[Secret] = []
    for secret in sorted({*found, *whole}, key=lambda secret: (secret.start, -secret.end)):
        if merged and secret.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, secret.end))
        else:
            merged.append(secret)
    return merged


@query
def known_in(file: File) -> "KnownSecrets | None":
    """The values that the file gives away, if it has any."""
    return known_secrets(file.text, found) if (found := secrets(file)) else None


@query
def printable_text(file: File, others: "KnownSecrets | None") -> str:
    """The text with stars for its secrets, for those known from other files, and for every form of either."""
    found: list[Secret | Found] = [*secrets(file)]
    for known in filter(None, (known_in(file), others)):
        found += known.traces_in(file.text)
    return starred(file.text, found)
