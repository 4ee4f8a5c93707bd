"""Whether a citation still points at the code that it was written for."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.history import UNCOMMITTED
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.front_matter import simple_value
from mindlint.markdown.headings import headings
from mindlint.markdown.links import unquoted
from mindlint.markdown.path_text import is_stand_in, path_before
from mindlint.references.citations import IN_LINK_TARGET, IN_TEXT, Citation, LineRange, citations
from mindlint.references.dating import existed, revisions
from mindlint.references.line_tracking import follow
from mindlint.references.nearby_symbols import appears, declared_elsewhere, symbols_beside
from mindlint.references.reference import Resolution
from mindlint.references.resolver import (
    EVERY_REPOSITORY_HAS,
    bases,
    deleted_ending_with,
    resolve_cited,
    resolve_link,
    tail_of,
)
from mindlint.references.successors import successor
from mindlint.system.paths import base_name
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit
from mindlint.text.words import bare, nfc

TOLERANCE = 3
_HOST = lazy(r"[\w.-]+\.(?:com|org|net|io|dev|internal|local|test|example|vn|cn)")
_FEWEST_FOREIGN = 2


class Drift(NamedTuple):
    lines: LineRange
    state: Literal["past the end", "moved", "gone", "symbol elsewhere"]
    now: tuple[int, int] | None = None
    since: str | None = None  # the commit that wrote the citation, if that had these lines
    confirmed: bool = False  # a symbol beside the citation is on the new line
    symbol: str | None = None  # the one that is declared elsewhere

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
    """The commit that a document speaks of, if its front matter has `git_commit`."""
    commit = simple_value(file, "git_commit")
    return commit if commit and re.fullmatch(r"[0-9a-f]{7,64}", commit) else None


@query
def drifts(db: Snapshot, file: File, citation: Citation, path: str) -> list[Drift]:
    """What is wrong with each range of a citation, as held against the file at `path`."""
    target = db.readable(path)
    if not target or _means_a_heading(file, citation, target):
        return []
    commit = _written_in(db, file, citation, target)
    old_path = _path_then(db, file, citation, commit, target) if commit else None
    found = []
    for lines in citation.ranges:
        then = follow(db, commit, old_path, target, lines.first, lines.last) if commit and old_path else None
        if drift := _judge(file, citation, lines, then, target):
            found.append(drift._replace(since=commit if then is not None else None))
    if not any(drift.now for drift in found) and (by_symbol := _by_symbol(file, citation, target)):
        return [found[0]._replace(now=by_symbol.now, symbol=by_symbol.symbol, since=None) if found else by_symbol]
    proven = [drift for drift in found if drift.since]
    if proven == found:
        return found
    # With no sign that the lines were ever there, they may be another file's, or another project's.
    if old_path and not citation.names_its_file and file.text[citation.span.start - 1] != "`":
        return proven
    return proven if _may_mean_another_file(db, file, citation, target) else found


def _means_a_heading(file: File, citation: Citation, target: File) -> bool:
    """Whether `#L12` is the id that opens a heading, as in a list of numbered lessons."""
    numbers = citation.numbers.of(file.text)
    return target.markdown and numbers.startswith("#") and numbers[1:].lower() in _first_words(target)


@query
def _first_words(file: File) -> set[str]:
    return {bare(heading.title(file)).partition(" ")[0] for heading in headings(file)}


def _judge(file: File, citation: Citation, lines: LineRange, followed: list[int] | None, target: File) -> Drift | None:
    now = (followed[0], followed[1]) if followed else None
    is_past_the_end = max(lines.first, lines.last) > target.source.line_count
    if not is_past_the_end and (followed is None or (now and abs(now[0] - lines.first) <= TOLERANCE)):
        return None
    symbols = symbols_beside(file, citation.span)
    confirmed = bool(now and appears(symbols, target, *now))
    if is_past_the_end:
        return Drift(lines, "past the end", now if now != (lines.first, lines.last) else None, confirmed=confirmed)
    if appears(symbols, target, lines.first, lines.last):
        return None
    return Drift(lines, "moved" if now else "gone", now, confirmed=confirmed)


def _by_symbol(file: File, citation: Citation, target: File) -> Drift | None:
    """The drift that needs no history: the symbol right beside the citation is declared somewhere else in that file."""
    lines, *others = citation.ranges
    found = (
        None
        if others
        else declared_elsewhere(file, citation.span, target, lines.first - TOLERANCE, lines.last + TOLERANCE)
    )
    if not found:
        return None
    symbol, first = found
    last = min(first + max(lines.last - lines.first, 0), target.source.line_count)
    return Drift(lines, "symbol elsewhere", (first, last), symbol=symbol)


def _written_in(db: Snapshot, file: File, citation: Citation, target: File) -> str | None:
    """The commit that wrote the line numbers. Mending the path after a rename does not make them any newer."""
    numbers, commit = nfc(citation.numbers.of(file.text)), None
    for index, revision in enumerate(revisions(db, file, citation.numbers)):
        if index and citation.names_its_file and not _cites(db, revision.line, numbers, target):
            break
        commit = revision.commit
    return None if commit == UNCOMMITTED else commit


def _cites(db: Snapshot, line: str, numbers: str, target: File) -> bool:
    """Whether an earlier wording has these numbers after the target's name, or after one that it had before."""
    for match in re.finditer(re.escape(numbers), line):
        tail = tail_of(unquoted(path_before(line, match.start(), in_code=False)))
        if f"/{nfc(target.path)}".endswith(f"/{tail}") or (tail and any(_former_paths(db, target, tail))):
            return True
    return False


def _former_paths(db: Snapshot, target: File, tail: str) -> Iterator[str]:
    """The paths with this ending that were renamed to the target."""
    return (old for old in deleted_ending_with(db, tail) if successor(db, old) == (nfc(target.path), True))


def _path_then(db: Snapshot, file: File, citation: Citation, commit: str, target: File) -> str | None:
    """The cited file's path in that commit."""

    def candidates() -> Iterator[str]:
        yield nfc(target.path)
        written = nfc(unquoted(citation.path.of(file.text)))
        yield from (path for _, path in bases(file.folder, written.lstrip("/") or "."))
        line, numbers = revisions(db, file, citation.numbers)[-1].line, citation.numbers.of(file.text)
        first_written = tail_of(path_before(line, max(line.find(numbers), 0), in_code=False))
        for tail in filter(None, (target.name, first_written)):
            yield from _former_paths(db, target, tail)

    once_held = (path for path in candidates() if db.history.deletion(path))
    return next((path for path in once_held if existed(db, commit, path)), None)


def _may_mean_another_file(db: Snapshot, file: File, citation: Citation, target: File) -> bool:
    written = citation.path.of(file.text)
    if citation.place == IN_LINK_TARGET:
        return False
    has_namesakes = "/" not in written and len(db.tree.ending_with(written)) > 1 and not target.markdown
    if has_namesakes and _longest_named(db, written) >= citation.ranges[-1].last:
        return True
    foreign, known = _cited_files(db, file)
    is_from_the_root = "/" in written and written == target.path
    return foreign >= _FEWEST_FOREIGN and (foreign > known or not is_from_the_root) and not db.history.unavailable


@query
def _longest_named(db: Snapshot, name: str) -> int:
    """The most lines that a file of this name has."""
    return max(file.source.line_count if (file := db.readable(path)) else 0 for path in db.tree.ending_with(name))


@query
def _cited_files(db: Snapshot, file: File) -> tuple[int, int]:
    """How many of the files that it cites this project never had, and how many it has had.

    Notes on someone else's code cite some that are not here, and some that are here only by name.
    """
    cited = {citation.path.of(file.text) for citation in citations(file) if citation.place == IN_TEXT}
    named = [written for written in cited if not _HOST.fullmatch(written) and not is_stand_in(written)]
    foreign = sum(_is_foreign(db, file, written) for written in named)
    return foreign, len(named) - foreign


def _is_foreign(db: Snapshot, file: File, written: str) -> bool:
    if written in EVERY_REPOSITORY_HAS:
        return True
    name = base_name(tail_of(written))
    return resolve_cited(db, file, written).state == "missing" and not deleted_ending_with(db, name)
