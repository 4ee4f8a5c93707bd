"""Redacting a whole message. Everything that the server sends passes through here, so no feature has to."""

from collections.abc import Callable
from functools import cache
from typing import Any

from mindlint.db.redaction import Origin, without_secrets

# Addresses and the protocol's own words. The client could not use one that had been changed.
_KEPT_WHOLE = frozenset(
    ["jsonrpc", "id", "method", "kind", "code", "source", "command", "token", "uri", "target", "href", "globPattern"]
)


class _WritesSecretError(Exception):
    """An edit can't be redacted, since the mask would go into the user's file. What holds the edit is left out."""


def redacted_message(message: Any, sources: Callable[[], list[Origin]]) -> Any:
    """The JSON value with no secret in any of its text. `sources` gives the files that the text may have come from."""
    files = cache(sources)
    return _walked(message, "", lambda text: without_secrets(text, *files()))


def _walked(value: Any, key: str, redact: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {name: _walked(item, name, redact) for name, item in value.items()}
    if isinstance(value, list | tuple):
        kept = []
        for item in value:
            try:
                kept.append(_walked(item, key, redact))
            except _WritesSecretError:
                continue
        return kept
    if not isinstance(value, str) or key in _KEPT_WHOLE:
        return value
    text = redact(value)
    if key == "newText" and text != value:
        raise _WritesSecretError
    return text
