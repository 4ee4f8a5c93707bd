"""The one door by which text leaves the product, for a report, an editor, an error or the store. Secrets stop here."""

import re
from functools import lru_cache
from typing import Any

from mindlint import limits
from mindlint.db.file import File
from mindlint.db.secrets import printable_text, redactor
from mindlint.db.store import texts_in
from mindlint.errors import LimitError
from mindlint.secrets.redaction import hide_secrets
from mindlint.text.span import Span


def without_secrets(text: str, *sources: File) -> str:
    for file in sources:
        try:
            text = redactor(file).hide_known(text)
        except (LimitError, OSError):
            continue  # what could not be read has given nothing away
    return _without_evident_secrets(text)


@lru_cache(4096)
def _without_evident_secrets(text: str) -> str:
    return _whole_characters(hide_secrets(text))


def _whole_characters(text: str) -> str:
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def redacted(text: str, *sources: File) -> str:
    """Text that is fit to print, wherever in those files it came from. It is cut only after its secrets are out."""
    text = without_secrets(text, *sources)
    return text if len(text) <= limits.MESSAGE_CHARS else text[: limits.MESSAGE_CHARS] + "..."


def redacted_span(file: File, span: Span) -> str:
    """A stretch of a file, with stars for its secrets."""
    return _whole_characters(span.of(printable_text(file)))


def holds_secret(value: Any, *sources: File) -> bool:
    """Whether any text in a value that is to be stored is a secret, by itself or in one of those files."""
    text = "\n".join(set(texts_in(value)))
    return hide_secrets(text) != text or any(redactor(file).hide_known(text) != text for file in sources)
