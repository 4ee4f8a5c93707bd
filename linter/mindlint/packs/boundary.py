"""The paths that a unit's boundary field allows and denies."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import has_extension, without_chinese_lead, without_suffix
from mindlint.packs.units import Unit
from mindlint.scope.glob_matching import expanded, glob_matcher
from mindlint.system.paths import base_name
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import either, known_words, nfc, word_lists

_WORD = lazy(r"`([^`\n]+)`|([\w./\\*?@\u0300-\u036f-]+)")
_LINE = lazy(r"(?<![^\S\n]{2})[^\S\n]*+(\S[^\n]*)")


class BoundaryLine(NamedTuple):
    """A line of a boundary, or a clause of a line that both allows and denies."""

    span: Span  # of the whole line
    text: str
    allows: bool | None  # None for a line with no verdict: it allows what no line denies
    paths: list[str]
    denies_the_rest: bool = False  # it forbids a change to any file that no line names


def boundary_of(unit: Unit, label: str) -> list[BoundaryLine]:
    """The lines of the unit's fields with this label."""
    return [line for field in unit.called(label) for line in _boundary_lines(unit.file.document.visible, field.value)]


def contradictions(db: Snapshot, boundary: list[BoundaryLine]) -> Iterator[tuple[str, BoundaryLine]]:
    """Each path that is allowed, and the line that denies the whole of it all the same."""
    allowed = {path for line in boundary if line.allows for path in line.paths if _is_path(db, path)}
    for line in boundary:
        if line.allows is False:
            for path in allowed.intersection(line.paths):
                if _is_about_the_whole(line.text, path):
                    allowed.remove(path)
                    yield path, line


def _is_about_the_whole(text: str, path: str) -> bool:
    """Whether the path stands in a plain list, with no word beside it that could narrow it to a part of the file."""
    words = word_lists()
    before = rf"(?:^|[^\w\s`*]|{either([*words['change'], *words['deny']])})[\s`*]*"
    after = r"[\s`*]*(?:[(\uff08][^`()\uff08\uff09]*[)\uff09]\s*)?(?:$|[,;.\u3001\uff0c\uff1b\u3002])"
    return re.search(rf"(?i){before}{re.escape(path)}{after}", text) is not None


def denying_line(db: Snapshot, boundary: list[BoundaryLine], path: str) -> BoundaryLine | None:
    """The line that forbids changing a file. A line that allows it wins."""
    naming = lines_naming(db, boundary, path)
    if not naming:
        return next((line for line in boundary if line.denies_the_rest), None)
    is_allowed = any(line.allows for line in naming)
    return None if is_allowed else next((line for line in naming if line.allows is False), None)


def lines_naming(db: Snapshot, boundary: list[BoundaryLine], path: str) -> list[BoundaryLine]:
    return [line for line in boundary if any(_covers(db, written, nfc(path)) for written in line.paths)]


def touched_files(db: Snapshot, boundaries: list[list[BoundaryLine]]) -> list[set[str]]:
    """The files that each boundary lets its unit change, whether they exist or a boundary has yet to create them."""
    allowed = [
        {_bare(path) for line in lines if line.allows is not False for path in line.paths if _is_path(db, path)}
        for lines in boundaries
    ]
    named = set().union(*allowed)
    by_name: dict[str, list[str]] = {}
    for path in {*map(nfc, db.tree.files), *named}:
        for part in path.split("/"):
            by_name.setdefault(part, []).append(path)
    covered = {written: _covered(db, written, by_name) for written in named}
    return [set().union(*(covered[written] for written in paths)) for paths in allowed]


def _covered(db: Snapshot, written: str, by_name: dict[str, list[str]]) -> set[str]:
    """`by_name` has the paths under each of their parts, so that only a bare glob is held against them all."""
    choices = [by_name[part] for part in written.split("/") if not re.search(r"[*?]", part)]
    candidates = min(choices, key=len) if choices else set().union(*by_name.values())
    return {written, *(path for path in candidates if _covers(db, written, path))}


def _is_path(db: Snapshot, written: str) -> bool:
    """A code span in a boundary may as well name a function."""
    return "(" not in base_name(written) and ("/" in written or has_extension(written) or db.tree.exists(written))


def _bare(written: str) -> str:
    return written.removeprefix("./").strip("/")


def _covers(db: Snapshot, written: str, path: str) -> bool:
    """Whether a boundary's path is the file itself, or a folder above it."""
    return _matcher(db, _bare(written))(path)


@query
def _matcher(db: Snapshot, written: str) -> Callable[[str], bool]:
    """A path that is not at the root may be the tail of one. Brackets are part of a name, as in `app/[id]`."""
    glob = re.sub(r"[][]", r"\\\g<0>", written)
    return glob_matcher(glob if db.tree.exists(written) else f"**/{glob}")


def _boundary_lines(text: str, value: Span) -> Iterator[BoundaryLine]:
    """A line with no verdict of its own takes that of the line it is nested under, or that heads its list."""
    above: list[tuple[int, bool]] = []
    for match in _LINE.finditer(text, *value):
        line, span = nfc(match[0]), Span(*match.span(1))
        indent, verdict = len(line) - len(line.lstrip()), _verdict(line)
        above = [entry for entry in above if entry[0] < indent]
        clauses = re.split("(?=[\u2705\u274c])|[;\uff1b]", line)
        if {True, False} <= set(map(_verdict, clauses)):
            for clause in clauses:
                verdict = verdict if (own := _verdict(clause)) is None else own
                yield BoundaryLine(
                    span, clause.strip(), verdict, list(_paths(clause)), _denies_the_rest(clause, verdict)
                )
            continue
        paths = list(_paths(line))
        if verdict is not None:
            heads_a_list = not paths and line.lstrip()[:2] not in ("- ", "* ", "+ ")
            above.append((-1 if heads_a_list else indent, verdict))
        allows = above[-1][1] if above else None
        yield BoundaryLine(span, line.strip(), allows, paths, _denies_the_rest(line, allows))


def _denies_the_rest(text: str, allows: bool | None) -> bool:
    """As "Do not modify any file" does, and "None". "Any file in `src/`" and "delete any file" say less."""
    words = re.sub("[*_]", "", text).strip()
    denial, every_file, no_change = _blanket_patterns()
    return bool(denial.search(words) or (allows is False and every_file.search(words)) or no_change.fullmatch(words))


@cache
def _blanket_patterns() -> tuple[re.Pattern[str], ...]:
    words = word_lists()
    every_file = rf"(?:{either(words['change'])} ?)?{either(words['every-file'])}(?! ?[\w`])"
    return (
        re.compile(rf"(?i){either([*words['must-not'], *words['deny']])}\W{{0,4}}{every_file}"),
        re.compile(rf"(?i)(?:^|[^\w\s]) *{every_file}"),
        re.compile(rf"(?i)[-+\s\u274c]*{either(words['no-change'])} ?(?:[.\u3002]?|[(\uff08\u2014].*)"),
    )


def _verdict(text: str) -> bool | None:
    if ("\u2705" in text) != ("\u274c" in text):
        return "\u2705" in text
    words = _WORD.sub(lambda word: " " if word[1] or "/" in word[2] else word[2], text)
    return False if known_words("deny").first(words) else True if known_words("allow").first(words) else None


def _paths(text: str) -> Iterator[str]:
    for word in _WORD.finditer(text):
        bare = without_chinese_lead(re.sub(r"^\*\*(?!/)|(?<!/)\*\*$", "", word[2] or "")).rstrip(".")
        path = without_suffix(word[1] or bare).replace("\\", "/")
        if (word[1] or "/" in path or has_extension(path)) and " " not in path and path.strip("/*"):
            yield from reversed(expanded(path))
