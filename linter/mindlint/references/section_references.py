"""References to a section of another markdown file: by number, or as `FILE.md :: heading`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.markdown.path_text import path_before
from mindlint.text.span import Span
from mindlint.text.words import word_lists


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
    by_number = rf"[`*)\]]{{0,4}}[ ,]{{0,2}}(?:\n *)?[(\uff08\u7684]? ?(?i:{section}) ?({number})"
    return re.compile(rf"\.md(?:{by_number}|`? ?:: ?`?([^`\n|;]{{1,200}}))")


@fact(SectionReference)
def section_references(file: File) -> Iterator[SectionReference]:
    text = file.text
    for match in _pattern().finditer(text):
        if match.start() not in file.document.prose_blocks:
            continue
        stem = path_before(text, match.start(), in_code=match.start() in file.document.code_spans)
        start, name = match.start(match.lastindex or 0), match[match.lastindex or 0].rstrip(" .")
        if stem and name:
            path = Span(match.start() - len(stem), match.start() + len(".md"))
            yield SectionReference(*path, start, start + len(name), match[1] is not None)
