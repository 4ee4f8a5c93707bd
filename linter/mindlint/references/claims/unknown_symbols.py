"""Whether a name that was never in the code was meant to be. Most are a library's or a tool's, so it takes evidence."""

from collections.abc import Iterable

from mindlint.db.file import File
from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.marks import LIST_MARK
from mindlint.references.claims.code_files import is_the_projects_own
from mindlint.references.claims.current_code import absent_names, declared_at, own_files_holding
from mindlint.references.claims.declarations import declarations, is_source
from mindlint.references.claims.members import owner_of
from mindlint.references.claims.symbol_mentions import fenced_symbols, symbol_mentions
from mindlint.references.claims.verdict import Verdict
from mindlint.system.paths import base_name
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import nearest, word_lists

_WORD = lazy(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_STAND_INS = frozenset(("my", "your", "foo", "bar", "x", "xx", "xxx", "some", "example", "case", "mcp"))
_ITEM_START = lazy(rf"[ \t]*+(?:{LIST_MARK}|\|) ++\**+`")
_EXPLAINED = lazy(r"(?:\([^()\n]*+\))?`\**+ ?[-:|\u2013\u2014\uff1a]")
_LEAST_FOUND = 3
_FOUND_SHARE = 0.6
_NEIGHBOURS = 6
_FILES_A_NAME = 4


def unknown_symbol(db: Snapshot, file: File, span: Span) -> Verdict | None:
    """A doubt about a name that is in no code, if the text or the name's build shows that it means this project's."""
    name = span.of(file.text)
    if not _STAND_INS.isdisjoint(_words(name)) or name in word_lists()["harness-names"] or name in _in_fences(file):
        return None
    found, share = _found(db, file)
    if len(found) < _LEAST_FOUND:
        return None
    if share < _FOUND_SHARE:  # the file may speak of a library, so only the best evidence will do
        near = _declared_kin(db, name)
        return _unknown(span, name, near) if near else None
    neighbours = sorted(found, key=lambda other: abs(other.start - span.start))[:_NEIGHBOURS]
    declared = {each for neighbour in neighbours for each in _declared_beside(db, neighbour.of(file.text))}
    near = _kin(name, declared) or _declared_kin(db, name)
    if not (near or _is_defined_here(file, span) or _has_a_declared_owner(db, file, span)):
        return None
    return _unknown(span, name, near or nearest(name, declared))


def _unknown(span: Span, name: str, near: str | None) -> Verdict:
    return Verdict(span, f"{name} is nowhere in the code", near and f"the nearest name is {near}", True)


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _are_kin(words: list[str], others: list[str]) -> bool:
    """Whether two names start alike, or end alike and share more, as `SyncAccountsJob` and `SyncJob` do."""
    if len(others) < 2 or len(words) < 2:
        return False
    return words[:2] == others[:2] or (words[-1] == others[-1] and len({*words} & {*others}) > 1)


def _style(name: str) -> tuple[bool, bool, bool]:
    return name.isupper(), name[0].isupper(), "_" in name


def _kin(name: str, others: Iterable[str]) -> str | None:
    """The most alike of the names that are spelled and built like this one."""
    words = _words(name)
    return nearest(name, (each for each in others if _style(each) == _style(name) and _are_kin(words, _words(each))), 0)


@kept
def _declared_kin(db: Snapshot, name: str) -> str | None:
    """Like `_kin`, among what the files of a kindred name declare."""
    words = _words(name)
    paths = [path for path, stem in _stems(db).items() if _are_kin(words, stem)]
    return _kin(name, _declared_in(db, paths))


@query
def _stems(db: Snapshot) -> dict[str, list[str]]:
    paths = filter(is_the_projects_own, filter(is_source, db.tree.files))
    return {path: _words(base_name(path).partition(".")[0]) for path in paths}


def _is_defined_here(file: File, span: Span) -> bool:
    """Whether the name opens an item or a row that explains it. A variable of the environment may be put together."""
    opens = _ITEM_START.fullmatch(file.text, file.source.line_at(span.start).start, span.start)
    return bool(opens and _EXPLAINED.match(file.text, span.end)) and not span.of(file.text).isupper()


def _has_a_declared_owner(db: Snapshot, file: File, span: Span) -> bool:
    """Whether it is written as a member of a type that the project declares."""
    owner = owner_of(file, span)
    return bool(owner and any(declared_at(db, path, owner) for path in _sources_holding(db, owner, 10 * _FILES_A_NAME)))


@query
def _in_fences(file: File) -> set[str]:
    return {mention.span.of(file.text) for mention in fenced_symbols(file)}


@query
def _found(db: Snapshot, file: File) -> tuple[list[Span], float]:
    """The file's names that are in the code, and their share of all its names."""
    spans = {mention.span.of(file.text): mention.span for mention in symbol_mentions(file) if mention.fills_its_span}
    absent = set(absent_names(db, tuple(sorted(spans))))
    found = [span for name, span in spans.items() if name not in absent]
    return found, len(found) / max(len(spans), 1)


@kept
def _sources_holding(db: Snapshot, name: str, most: int) -> list[str]:
    return list(filter(is_source, own_files_holding(db, name)))[:most]


def _declared_beside(db: Snapshot, name: str) -> set[str]:
    """The names that are declared in the files that hold this one."""
    return _declared_in(db, _sources_holding(db, name, _FILES_A_NAME))


def _declared_in(db: Snapshot, paths: list[str]) -> set[str]:
    return {name for path in paths[: 5 * _FILES_A_NAME] for name in _declared_by(db, path)}


@query
def _declared_by(db: Snapshot, path: str) -> list[str]:
    file = db.readable(path)
    return [each.name for each in declarations(path, file.text)] if file else []
