"""The words of an instruction file that may be imports."""

from collections.abc import Iterator

from mindlint.db.file import File, fact
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_AT_WORD = lazy(r"@(?<![^\s*_]@)(?:\\ |[^\s`<\[])+")
_FILE_TAG = lazy(r"#\[\[file:(?:\[[^\[\]\n]*\]|[^\[\]\n])+\]\]")


@fact(Span)
def at_words(file: File) -> Iterator[Span]:
    """Each word that opens with `@` in prose, as a harness reads it: up to the next space."""
    for match in _AT_WORD.finditer(file.text):
        if _is_in_prose(file, match.start()):
            yield Span(match.start(), match.start() + len(match.group().rstrip("*_")))


@fact(Span)
def file_tags(file: File) -> Iterator[Span]:
    """Each `#[[file:path]]` in prose."""
    return (Span(*match.span()) for match in _FILE_TAG.finditer(file.text) if _is_in_prose(file, match.start()))


def _is_in_prose(file: File, offset: int) -> bool:
    document = file.document
    return offset in document.prose_blocks and offset not in document.code_spans and document.visible[offset] != " "
