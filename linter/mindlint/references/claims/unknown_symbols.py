"""Whether a name that was never in the code was meant to be. Most are a library's or a tool's, so it takes evidence."""

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.current_code import absent_names, files_holding
from mindlint.references.claims.declarations import declarations, is_source
from mindlint.references.claims.symbol_mentions import fenced_symbols, symbol_mentions
from mindlint.references.claims.verdict import Verdict, is_proposed
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import nearest, word_lists

_STAND_IN = lazy(r"(?i:(?:^|_)(?:my|your|foo|bar|xx+|some|example)(?:_|$)|_?case$|^mcp__)|^[Mm]y[A-Z]|Foo|^foo|Xx|X$")
_LEAST_FOUND = 3
_FOUND_SHARE = 0.7
_NEIGHBOURS = 6
_FILES_A_NEIGHBOUR = 3


def unknown_symbol(db: Snapshot, file: File, span: Span) -> Verdict | None:
    """`span` holds a name that is in no code."""
    name = span.of(file.text)
    if _STAND_IN.search(name) or name in word_lists()["harness-names"] or name in _in_fences(file):
        return None
    if is_proposed(file, span) or not (found := _found(db, file)):
        return None
    neighbours = sorted(found, key=lambda other: abs(other.start - span.start))[:_NEIGHBOURS]
    declared = {each for neighbour in neighbours for each in _declared_beside(db, neighbour.of(file.text))}
    near = nearest(name, declared)
    return Verdict(span, f"{name} is nowhere in the code", near and f"the nearest name is {near}", True)


@query
def _in_fences(file: File) -> set[str]:
    return {mention.span.of(file.text) for mention in fenced_symbols(file)}


@query
def _found(db: Snapshot, file: File) -> list[Span]:
    """The file's names that are in the code, if most are: then it speaks of this code, and not of a library."""
    spans = {mention.span.of(file.text): mention.span for mention in symbol_mentions(file) if mention.fills_its_span}
    absent = set(absent_names(db, tuple(sorted(spans))))
    found = [span for name, span in spans.items() if name not in absent]
    return found if len(found) >= max(_LEAST_FOUND, _FOUND_SHARE * len(spans)) else []


@query
def _declared_beside(db: Snapshot, name: str) -> set[str]:
    """The names that are declared in the files that hold this one."""
    files = filter(None, map(db.readable, list(filter(is_source, files_holding(db, name)))[:_FILES_A_NEIGHBOUR]))
    return {each.name for file in files for each in declarations(file.path, file.text)}
