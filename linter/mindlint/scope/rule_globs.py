"""When a rule loads, by its front matter: always, on request, or for the files that its globs match."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.table import Activation, Scoping
from mindlint.markdown.front_matter import entries, simple_value
from mindlint.scope.readers import front_matter_reader
from mindlint.text.lazy import lazy
from mindlint.text.span import Span

# Not every harness reads YAML here, so the globs are picked out of the value in any of its spellings.
_ITEM = lazy(
    r"""(?<!\S)#.*|(?<!\S)-(?=\s)|"([^"\n]*)"|'([^'\n]*)'|((?:\{[^{}\n]*\}|[^\s,"'])(?:\{[^{}\n]*\}|[^\n,#])*)"""
)
_GLOB = lazy(r"(?:\{[^{}\n]*\}|[^\s,])(?:\{[^{}\n]*\}|[^,])*")
EVERY_FILE = ("*", "**", "**/*")


class RuleGlob(NamedTuple):
    pattern: str
    span: Span
    base: str  # the folder that it starts from


def rule_globs(db: Snapshot, file: File) -> list[RuleGlob]:
    """The globs that decide when this rule or skill loads. There are none if it loads regardless of them."""
    reader = front_matter_reader(db, file.path)
    if not reader or not (scoping := reader[1].scoping) or activation_of(file, scoping) != "globs":
        return []
    return [RuleGlob(span.of(file.text), span, reader[0].base) for span in glob_spans(file, scoping)]


def activation_of(file: File, scoping: Scoping) -> Activation:
    activation = dict(scoping.modes).get(simple_value(file, scoping.mode) or "", scoping.default)
    return scoping.without_globs if activation == "globs" and not glob_spans(file, scoping) else activation


def glob_spans(file: File, scoping: Scoping) -> list[Span]:
    entry = entries(file).get(scoping.globs)
    if not entry or entry.value in ("null", "~"):
        return []
    start, end = entry.value_span
    if entry.value.lstrip().startswith("[") and (closer := entry.value.rfind("]")) > 0:
        start, end = start + entry.value.index("[") + 1, start + closer
    return [span for item in _items(file.text, start, end) for span in _split_at_commas(file.text, item)]


def _items(text: str, start: int, end: int) -> Iterator[Span]:
    return (Span(*item.span(item.lastindex)) for item in _ITEM.finditer(text, start, end) if item.lastindex)


def _split_at_commas(text: str, item: Span) -> Iterator[Span]:
    return (Span(glob.start(), glob.start() + len(glob[0].rstrip())) for glob in _GLOB.finditer(text, *item))
