"""Keeping secrets out of what is printed."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from mindlint.secrets.scanner import Secret, find_secrets
from mindlint.secrets.shape import Found
from mindlint.text.span import Edit, Span, splice

if TYPE_CHECKING:
    from mindlint.secrets.copies import KnownSecrets

HIDDEN = "[secret]"


def starred(text: str, secrets: Iterable[Secret | Found]) -> str:
    """The text with a star for each character of a secret, so that lines and columns hold."""
    edits, done = [], 0
    for start, end in sorted((secret.start, secret.end) for secret in secrets):
        if end > done:
            span = Span(max(start, done), end)
            edits.append(Edit(span, re.sub(r"[^\n]", "*", span.of(text))))
            done = end
    return splice(text, edits)


def hide_known(message: str, known: "KnownSecrets") -> str:
    """Hides these secrets wherever the message quotes them, even without the context that gave them away."""
    return _hide(message, known.traces_in(message))


def hide_secrets(message: str) -> str:
    """Hides what the message itself shows to be a secret."""
    return _hide(message, find_secrets(message))


def _hide(message: str, secrets: Iterable[Secret | Found]) -> str:
    return splice(message, (Edit(Span(secret.start, secret.end), HIDDEN) for secret in secrets))
