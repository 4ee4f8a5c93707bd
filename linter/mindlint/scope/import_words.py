"""The `@path` imports of an instruction file."""

from collections.abc import Iterator

from mindlint.db.file import File, fact
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

_IMPORT = lazy(r"@(?<![^\s*_]@)(?:\\ |[^\s`<\[])+")


@fact(Span)
def import_words(file: File) -> Iterator[Span]:
    """Each word that opens with `@` in prose, as a harness reads it: up to the next space."""
    for match in _IMPORT.finditer(file.text):
        document, start = file.document, match.start()
        if start in document.prose_blocks and start not in document.code_spans and document.visible[start] == "@":
            yield Span(start, start + len(match.group().rstrip("*_")))
