"""Finding mentions of a section of another markdown file: by number, or as `FILE.md :: heading`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mindlint.db.file import File, fact
from mindlint.markdown.path_text import path_before
from mindlint.text.words import word_lists

_NUMBER = r"([0-9]+(?:\.[0-9]+)*+)(?![0-9A-Za-z]|[.-][A-Za-z])"
_CONJUNCTION = r"(?:[,/&+\u3001\uff0c\u548c\u4e0e\u53ca]|,? ?(?:and|or|v\u00e0) )"


class SectionRow(NamedTuple):
    start: int  # at the path, or at its own sign for a later one of a list
    path_start: int
    path_end: int
    name_start: int
    name_end: int
    by_number: int


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For the first section after a file's name, and for each further one of a list."""
    words = {unicodedata.normalize(form, word) for word in word_lists()["section"] for form in ("NFC", "NFD")}
    sign = f"(?i:{'|'.join(sorted(words, key=len, reverse=True))})"
    by_number = rf"[`*)\]]{{0,4}}[ ,]{{0,2}}(?:\n *)?[(\uff08\u7684]? ?{sign} ?{_NUMBER}"
    title = r"(?: ?\u8282| ?[(\uff08][^()\uff08\uff09\n]{1,60}[)\uff09])?"
    return (
        re.compile(rf"\.md(?:{by_number}|`? ?:: ?`?([^`\n|;]{{1,200}}))"),
        re.compile(rf"{title} ?{_CONJUNCTION} ?({sign}) ?{_NUMBER}"),
    )


@fact(SectionRow)
def section_rows(file: File) -> Iterator[SectionRow]:
    text, (first, further) = file.text, _patterns()
    for match in first.finditer(text):
        if match.start() not in file.document.prose_blocks:
            continue
        stem = path_before(text, match.start(), in_code=match.start() in file.document.code_spans)
        start, name = match.start(match.lastindex or 0), match[match.lastindex or 0].rstrip(" .")
        if not stem or not name:
            continue
        path = match.start() - len(stem), match.start() + len(".md")
        yield SectionRow(path[0], *path, start, start + len(name), match[1] is not None)
        later = further.match(text, match.end()) if match[1] else None
        while later:
            yield SectionRow(later.start(1), *path, *later.span(2), True)
            later = further.match(text, later.end())
