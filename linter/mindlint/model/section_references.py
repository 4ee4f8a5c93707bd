"""References to a section of another markdown file: by number, or as `FILE.md :: heading`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mindlint.model.file import File, fact
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import CJK, word_lists

_NAME_BACKWARDS = lazy(r"[^\s`'\"()\[\]|,;:\u3001\uff08\uff0c\uff1a\uff1b]*")
_LONGEST_PATH = 300


class SectionReference(NamedTuple):
    path_start: int
    path_end: int
    name_start: int
    name_end: int
    by_number: int

    @property
    def span(self) -> Span:
        return Span(self.path_start, self.name_end)

    @property
    def path(self) -> Span:
        return Span(self.path_start, self.path_end)

    @property
    def name(self) -> Span:
        return Span(self.name_start, self.name_end)


@cache
def _pattern() -> re.Pattern[str]:
    words = {unicodedata.normalize(form, word) for word in word_lists()["section"] for form in ("NFC", "NFD")}
    section = "|".join(sorted(words, key=len, reverse=True))
    number = r"[0-9]+(?:\.[0-9]+)*+(?![0-9A-Za-z]|[.-][A-Za-z])"
    return re.compile(
        rf"\.md(?:[`*)\]]{{0,4}}[ ,]{{0,2}}[(\uff08\u7684]? ?(?i:{section}) ?({number})|`? ?:: ?([^`\n|;]{{1,200}}))"
    )


@fact(SectionReference)
def section_references(file: File) -> Iterator[SectionReference]:
    text = file.text
    for match in _pattern().finditer(text):
        if match.start() not in file.document.prose_blocks:
            continue
        backwards = _NAME_BACKWARDS.match(text[max(match.start() - _LONGEST_PATH, 0) : match.start()][::-1])
        stem = (backwards.group()[::-1] if backwards else "").removeprefix("**")
        if match.start() not in file.document.code_spans:
            stem = re.split(f"[{CJK}]", stem)[-1]
        start, name = match.start(match.lastindex or 0), match[match.lastindex or 0].rstrip(" .")
        if stem and name:
            path = Span(match.start() - len(stem), match.start() + len(".md"))
            yield SectionReference(*path, start, start + len(name), match[1] is not None)
