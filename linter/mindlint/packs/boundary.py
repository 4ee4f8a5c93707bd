"""The paths that a unit's boundary field allows and denies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.markdown.path_text import has_extension, without_chinese_lead, without_suffix
from mindlint.text.lazy import lazy
from mindlint.text.words import known_words

_WORD = lazy(r"`([^`\n]+)`|([\w./\\*?@\u0300-\u036f-]+)")
_BRACES = lazy(r"\{([^{}]*)\}")


class BoundaryLine(NamedTuple):
    text: str
    allows: bool | None  # None for a line with no verdict: it allows what no line denies
    paths: list[str]


def boundary_lines(value: str) -> Iterator[BoundaryLine]:
    """A line with no verdict of its own takes that of the line it is nested under, or that heads its list."""
    above: list[tuple[int, bool]] = []
    for line in filter(str.strip, value.split("\n")):
        indent, verdict = len(line) - len(line.lstrip()), _verdict(line)
        above = [entry for entry in above if entry[0] < indent]
        clauses = re.split("(?=[\u2705\u274c])|[;\uff1b]", line)
        if {True, False} <= set(map(_verdict, clauses)):
            for clause in clauses:
                verdict = verdict if (own := _verdict(clause)) is None else own
                yield BoundaryLine(line.strip(), verdict, list(_paths(clause)))
            continue
        paths = list(_paths(line))
        if verdict is not None:
            heads_a_list = not paths and line.lstrip()[:2] not in ("- ", "* ", "+ ")
            above.append((-1 if heads_a_list else indent, verdict))
        yield BoundaryLine(line.strip(), above[-1][1] if above else None, paths)


def _verdict(text: str) -> bool | None:
    if ("\u2705" in text) != ("\u274c" in text):
        return "\u2705" in text
    words = _WORD.sub(lambda word: " " if word[1] or "/" in word[2] else word[2], text)
    return False if known_words("deny").first(words) else True if known_words("allow").first(words) else None


def _paths(text: str) -> Iterator[str]:
    for word in _WORD.finditer(text):
        bare = without_chinese_lead(re.sub(r"^\*\*(?!/)|(?<!/)\*\*$", "", word[2] or "")).rstrip(".")
        path = without_suffix(word[1] or bare).replace("\\", "/")
        if (word[1] or "/" in path or has_extension(path)) and " " not in path and path.strip("/*"):
            choices = _BRACES.search(path)
            yield from [path.replace(choices[0], choice) for choice in choices[1].split(",")] if choices else [path]
