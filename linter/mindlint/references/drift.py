"""Whether a citation still points at the code that it was written for."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.history import UNCOMMITTED
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.front_matter import simple_value
from mindlint.markdown.links import unquoted
from mindlint.markdown.path_text import has_extension
from mindlint.references.citations import IN_LINK_TARGET, Citation, Lines, citations
from mindlint.references.dating import existed, follow, line_commit
from mindlint.references.evidence import Successor, cites_another_project, successor
from mindlint.references.resolver import Resolution, bases, resolve_cited, resolve_link
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit
from mindlint.text.words import nfc

TOLERANCE = 3
_IDENTIFIER = lazy(r"[A-Za-z_$][\w$]{2,}")
_NEARBY = 600


class Drift(NamedTuple):
    lines: Lines
    state: Literal["past the end", "moved", "gone"]
    now: tuple[int, int] | None = None
    since: str | None = None  # the commit that wrote the citation
    confirmed: bool = False  # a symbol beside the citation is on the new line

    def edits(self) -> list[Edit]:
        assert self.now
        edits = {self.lines.last_span: self.now[1], self.lines.first_span: self.now[0]}
        return [Edit(span, str(number)) for span, number in edits.items()]


def resolve_citation(db: Snapshot, file: File, citation: Citation) -> Resolution:
    written = citation.path.of(file.text)
    if citation.place == IN_LINK_TARGET:
        return resolve_link(db, file, unquoted(written))
    return resolve_cited(db, file, written)


def pinned_commit(file: File) -> str | None:
    """A document with `git_commit` in its front matter speaks of that commit."""
    commit = simple_value(file, "git_commit")
    return commit if commit and re.fullmatch(r"[0-9a-f]{7,64}", commit) else None


def _symbols(file: File, citation: Citation) -> list[str]:
    """The other code spans on the citing line."""
    line, span = file.source.line_at(citation.span.start), citation.span
    text = file.text[max(line.start, span.start - _NEARBY) : min(line.end, span.end + _NEARBY)]
    spans = (nfc(code).strip() for code in text.split("`")[1::2])
    return [code for code in spans if len(code) > 2 and not re.search(r"(?::|#L)[0-9]", code) and not _is_path(code)]


def _is_path(code: str) -> bool:
    return "/" in code and has_extension(code) and " " not in code


def _appears(symbols: list[str], target: File, first: int, last: int) -> bool:
    if not symbols:
        return False
    source = target.source
    text = nfc(target.text[source.line_span(max(first, 1)).start : source.line_span(max(last, 1)).end])
    for symbol in symbols:
        call = _IDENTIFIER.match(symbol.rpartition("(")[0].rpartition(".")[2]) if symbol.endswith(")") else None
        name = call.group() if call else symbol
        if name in text and (not name.isidentifier() or name in _IDENTIFIER.findall(text)):
            return True
    return False


@query
def drifts(db: Snapshot, file: File, index: int) -> list[Drift]:
    """Of the file's `index`th citation. Where the cited file has moved, they are about the file at its new place."""
    citation = citations(file)[index]
    resolution = resolve_citation(db, file, citation)
    path = resolution.found
    if resolution.state == "missing":
        path = next((now.path for old in _spelled(file, citation) if (now := _proven(db, old))), None)
    target = db.readable(path) if path else None
    if not target:
        return []
    commit = line_commit(db, file.path, file.source.line_at(citation.span.start).of(file.text))
    old_path = _path_then(db, file, citation, commit, target) if commit and commit != UNCOMMITTED else None
    found = []
    for lines in citation.ranges:
        then = follow(db, commit, old_path, target, lines.first, lines.last) if commit and old_path else None
        if drift := _judge(file, citation, lines, then, target):
            found.append(drift._replace(since=commit if then is not None else None))
    proven = [drift for drift in found if drift.since]
    if proven == found:
        return found
    # With no sign that the lines were ever there, they may be another file's, or another project's.
    if old_path and not citation.names_its_file and file.text[citation.span.start - 1] != "`":
        return proven
    from_root = "/" in target.path and citation.path.of(file.text) == target.path
    return proven if not from_root and cites_another_project(db, file) else found


def _judge(file: File, citation: Citation, lines: Lines, followed: list[int] | None, target: File) -> Drift | None:
    now = (followed[0], followed[1]) if followed else None
    is_past_the_end = max(lines.first, lines.last) > target.source.line_count
    if not is_past_the_end and (followed is None or (now and abs(now[0] - lines.first) <= TOLERANCE)):
        return None
    symbols = _symbols(file, citation)
    confirmed = bool(now and _appears(symbols, target, *now))
    if is_past_the_end:
        return Drift(lines, "past the end", now if now != (lines.first, lines.last) else None, confirmed=confirmed)
    if _appears(symbols, target, lines.first, lines.last):
        return None
    return Drift(lines, "moved" if now else "gone", now, confirmed=confirmed)


def _spelled(file: File, citation: Citation) -> list[str]:
    return [path for _, path in bases(file.folder, nfc(unquoted(citation.path.of(file.text))).lstrip("/") or ".")]


def _proven(db: Snapshot, path: str) -> Successor | None:
    now = successor(db, path) if db.history.deletion(path) else None
    return now if now and now.proven else None


def _path_then(db: Snapshot, file: File, citation: Citation, commit: str, target: File) -> str | None:
    """The cited file's path in that commit."""

    def candidates() -> Iterator[str]:
        yield nfc(target.path)
        yield from _spelled(file, citation)
        for path in db.history.deleted_named(target.name):
            if (now := _proven(db, path)) and now.path == nfc(target.path):
                yield path

    once_held = (path for path in candidates() if db.history.deletion(path))
    return next((path for path in once_held if existed(db, commit, path)), None)


@query
def _citations_by_line(file: File) -> dict[int, list[int]]:
    by_line: dict[int, list[int]] = {}
    for index, citation in enumerate(citations(file)):
        by_line.setdefault(file.source.line_of(citation.span.start), []).append(index)
    return by_line


def drifts_on_line(db: Snapshot, file: File, line: int) -> Iterator[Drift]:
    for index in _citations_by_line(file).get(line, ()):
        yield from drifts(db, file, index)
