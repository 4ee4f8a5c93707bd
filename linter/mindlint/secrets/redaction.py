"""Keeping secrets out of what is printed."""

import re
from collections.abc import Iterable

from mindlint.secrets.scanner import Secret, find_secrets
from mindlint.text.span import Edit, Span, splice

HIDDEN = "[secret]"
_SHORTEST_TELLING = 6


def starred(text: str, secrets: Iterable[Secret]) -> str:
    """The text with a star for each character of a secret, so that lines and columns hold."""
    spans = (Span(secret.start, secret.end) for secret in secrets)
    return splice(text, (Edit(span, re.sub(r"[^\n]", "*", span.of(text))) for span in spans))


class Redactor:
    """Hides the secrets of one text wherever they are quoted, even without the context that gave them away."""

    def __init__(self, text: str, secrets: Iterable[Secret]) -> None:
        lines = (line.strip("> \t") for secret in secrets for line in text[secret.start : secret.end].split("\n"))
        self._by_opening: dict[str, set[int]] = {}
        self._values = {line.lower() for line in lines if len(line) >= _SHORTEST_TELLING}
        for value in self._values:
            self._by_opening.setdefault(value[:_SHORTEST_TELLING], set()).add(len(value))

    def hide_known(self, message: str) -> str:
        if not self._values:
            return message
        edits, start = [], 0
        while start < len(message):
            lengths = self._by_opening.get(message[start : start + _SHORTEST_TELLING].lower(), ())
            length = max((n for n in lengths if message[start : start + n].lower() in self._values), default=0)
            if length:
                edits.append(Edit(Span(start, start + length), HIDDEN))
            start += length or 1
        return splice(message, edits)


def hide_secrets(message: str) -> str:
    return splice(message, (Edit(Span(secret.start, secret.end), HIDDEN) for secret in find_secrets(message)))
