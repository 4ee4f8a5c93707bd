"""The one door by which text leaves the product, for a report, an editor, an error or the store. Secrets stop here."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from mindlint import limits
from mindlint.db.file import File
from mindlint.db.secrets import known_in, printable_text
from mindlint.db.store import texts_in
from mindlint.errors import LimitError
from mindlint.secrets.redaction import hide_known, hide_secrets
from mindlint.text.span import Span

if TYPE_CHECKING:
    from mindlint.secrets.copies import KnownSecrets

# What a text may quote: a file, or the secrets that several files give away.
Origin: TypeAlias = "File | KnownSecrets | None"


def without_secrets(text: str, *sources: Origin) -> str:
    """Hides what is evidently a secret, and every copy or form of a secret of these sources."""
    return _without_evident_secrets(_without_known_secrets(text, sources))


def _without_known_secrets(text: str, sources: tuple[Origin, ...]) -> str:
    for source in sources:
        try:
            known = known_in(source) if isinstance(source, File) else source
        except (LimitError, OSError):
            continue  # what could not be read has given nothing away
        if known:
            text = hide_known(text, known)
    return text


@lru_cache(4096)
def _without_evident_secrets(text: str) -> str:
    return _whole_characters(hide_secrets(text))


def _whole_characters(text: str) -> str:
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def redacted(text: str, *sources: Origin) -> str:
    """Text that is fit to print, wherever in those files it came from. It is cut only after its secrets are out."""
    text = without_secrets(text, *sources)
    return text if len(text) <= limits.MESSAGE_CHARS else text[: limits.MESSAGE_CHARS] + "..."


def redacted_span(file: File, span: Span, others: "KnownSecrets | None" = None) -> str:
    """A stretch of a file, with a star for each character of its secrets and of those known from other files."""
    return _whole_characters(span.of(printable_text(file, others)))


def holds_secret(value: Any, *sources: Origin) -> bool:
    """Whether any text in a value that is to be stored is a secret, by itself or in one of those sources."""
    text = "\n".join(set(texts_in(value)))
    return hide_secrets(_without_known_secrets(text, sources)) != text
