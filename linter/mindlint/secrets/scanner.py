"""Finds the secrets in a text.

Running a hundred patterns over a text is a hundred times too slow, and so is compiling them. Each finder therefore
looks for a literal in `data`, a copy of the text with one ASCII byte for each code point, and compiles a pattern only
when a hit needs it.
"""

from typing import NamedTuple

from mindlint.secrets.named_values import find_named_values
from mindlint.secrets.shape import Shape, Span
from mindlint.secrets.shapes import NAMED_VALUE, PRIVATE_KEY, SESSION_KEY, SHAPES, URL_PASSWORD
from mindlint.secrets.tokens import find_session_keys, find_tokens
from mindlint.secrets.urls import find_url_passwords


class Secret(NamedTuple):
    """Where a secret is, in code points. It holds no text, so it is safe to cache."""

    start: int
    end: int
    shape: int


def find_secrets(text: str) -> list[Secret]:
    """The secrets in a text with LF line ends, in order and without overlaps."""
    data = text.encode("ascii", "replace")
    secrets: list[Secret] = []
    # The finder that knows more about a secret comes first, and keeps it.
    if "PRIVATE KEY" in text:
        from mindlint.secrets.private_keys import find_private_keys

        secrets = _as_secrets(find_private_keys(text), PRIVATE_KEY)
    if tokens := find_tokens(text, data):
        secrets = _merge(secrets, [Secret(*token) for token in tokens])
    if spans := find_url_passwords(text):
        secrets = _merge(secrets, _as_secrets(spans, URL_PASSWORD))
    if spans := find_named_values(text, data):
        secrets = _merge(secrets, _as_secrets(spans, NAMED_VALUE))
    if spans := find_session_keys(text):
        secrets = _merge(secrets, _as_secrets(spans, SESSION_KEY))
    return secrets


def shape_of(secret: Secret) -> Shape:
    return SHAPES[secret.shape]


def _as_secrets(spans: list[Span], shape: Shape) -> list[Secret]:
    index = SHAPES.index(shape)
    return [Secret(start, end, index) for start, end in spans]


def _merge(kept: list[Secret], candidates: list[Secret]) -> list[Secret]:
    """Adds the candidates that overlap nothing in `kept`. Among themselves the first wins, then the longest."""
    added: list[Secret] = []
    ahead = 0  # the first of `kept` that does not end before the candidate
    for candidate in sorted(candidates, key=lambda secret: (secret.start, -secret.end, secret.shape)):
        while ahead < len(kept) and kept[ahead].end <= candidate.start:
            ahead += 1
        if ahead < len(kept) and kept[ahead].start < candidate.end:
            continue
        if not added or added[-1].end <= candidate.start:
            added.append(candidate)
    return sorted(kept + added)
