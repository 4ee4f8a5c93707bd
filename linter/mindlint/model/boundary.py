"""The paths that a unit's boundary field allows and denies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.model.path_text import has_extension, without_suffix
from mindlint.text.lazy import lazy
from mindlint.text.words import COLONS, known_words

_WORD = lazy(r"`([^`\n]+)`|([A-Za-z0-9_./\\*?@-]+)")


class BoundaryLine(NamedTuple):
    text: str
    allows: bool
    paths: list[str]


def boundary_lines(value: str) -> Iterator[BoundaryLine]:
    """A line with no verdict of its own takes that of the line it is nested under, and else allows."""
    above: list[tuple[int, bool]] = []
    for line in value.split("\n"):
        indent = len(line) - len(line.lstrip())
        for clause in re.split("(?=[\u2705\u274c])", line):
            if not re.search(r"\w", clause):
                continue
            above = [entry for entry in above if entry[0] < indent]
            if (allows := _verdict(clause)) is not None:
                above.append(
                    (indent if clause.rstrip(" *")[-1] not in COLONS or line.lstrip()[0] == "-" else -1, allows)
                )
            elif not above:
                allows = True
            yield BoundaryLine(line.strip(), above[-1][1] if allows is None else allows, list(_paths(clause)))


def _verdict(clause: str) -> bool | None:
    if clause[0] in "\u2705\u274c":
        return clause[0] == "\u2705"
    words = _WORD.sub(lambda word: " " if word[1] or "/" in word[2] else word[2], clause)
    return False if known_words("deny").first(words) else True if known_words("allow").first(words) else None


def _paths(clause: str) -> Iterator[str]:
    for word in _WORD.finditer(clause):
        path = without_suffix(word[1] or word[2].strip("*").rstrip(".")).replace("\\", "/")
        if ("/" in path or has_extension(path)) and " " not in path and path.strip("/"):
            yield path
