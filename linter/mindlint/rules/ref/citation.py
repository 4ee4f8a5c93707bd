"""A `file:line` past the end of the file, or whose code has since moved or gone.

The cited lines are followed from the commit that wrote the citation to the working tree. Past the end is an
error; moved by more than three lines, or gone, is a warning. The fix is safe when a code span beside the
citation names a symbol on the new line. Memory files get only the past-the-end check, as a warning. A
document whose front matter has `git_commit` is judged against that commit.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.citations import REPEATS_LINK, Citation, citations
from mindlint.references.dating import line_count_at
from mindlint.references.drift import Drift, drifts, pinned_commit, resolve_citation
from mindlint.references.resolver import bases
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.rules.renumbering import with_citations_mended
from mindlint.scope.files import role_of, speaks_of_now
from mindlint.scope.roles import Role
from mindlint.text.words import plural

_CODE = {"src/queue.py": "import os\n\nLIMIT = 4\n"}


@rule(
    bad={"CLAUDE.md": "The limit is set at `src/queue.py:140`.\n", **_CODE},
    good={"CLAUDE.md": "The limit is set at `src/queue.py:3`.\n", **_CODE},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    is_memory = role_of(db, file.path) == Role.MEMORY
    if not file.markdown or not (is_memory or speaks_of_now(db, file.path)):
        return
    pinned = pinned_commit(file)
    for index, citation in enumerate(citations(file)):
        if citation.place == REPEATS_LINK:
            continue
        path = resolve_citation(db, file, citation).found
        target = db.readable(path) if path else None
        if pinned:
            yield from _past_the_end_then(db, file, citation, path, pinned)
        elif target and is_memory:
            if _last_line(citation) > target.source.line_count:
                yield _past_the_end(file, citation, target.path, target.source.line_count)._replace(severity="warning")
        elif target and (found := drifts(db, file, index)):
            yield _drifted(db, file, citation, target, found)


def _key(file: File, citation: Citation) -> str:
    return ("" if citation.names_its_file else citation.path.of(file.text)) + citation.span.of(file.text)


def _last_line(citation: Citation) -> int:
    return max(max(lines.first, lines.last) for lines in citation.ranges)


def _past_the_end(file: File, citation: Citation, what: str, count: int) -> Finding:
    message = f"line {_last_line(citation)} is past the end of {what}, which has {plural(count, 'line')}"
    return Finding(citation.span, message, key=_key(file, citation))


def _past_the_end_then(
    db: Snapshot, file: File, citation: Citation, found: str | None, commit: str
) -> Iterator[Finding]:
    spelled = [path for _, path in bases(file.folder, citation.path.of(file.text))]
    for path in [found] if found else spelled:
        if (count := line_count_at(db, commit, path)) is not None:
            if _last_line(citation) > count:
                yield _past_the_end(file, citation, f"{path} in {commit[:7]}", count)
            return


def _drifted(db: Snapshot, file: File, citation: Citation, target: File, found: list[Drift]) -> Finding:
    if any(drift.state == "past the end" for drift in found):
        finding = _past_the_end(file, citation, target.path, target.source.line_count)
    else:
        message = f"the code cited at {target.path}:{found[0].lines.first} {'has moved' if found[0].now else 'is gone'}"
        finding = Finding(citation.span, message, key=_key(file, citation), severity="warning")
    followed = [drift for drift in found if drift.since]
    if not followed:
        return finding
    fates = [
        f"line {d.lines.first} is now line {d.now[0]}" if d.now else f"line {d.lines.first} is gone" for d in followed
    ]
    moved = [drift.now[0] for drift in followed if drift.now]
    fix = Fix("Update the line numbers", [], safe=True)
    return finding._replace(
        help=f"since this was written in {(followed[0].since or '')[:7]}, {' and '.join(fates)}",
        fix=with_citations_mended(db, file, citation.span.start, fix) if len(moved) == len(found) else None,
        related=tuple(Related(target, target.source.line_span(line), "the code is here now") for line in moved[:1]),
    )
