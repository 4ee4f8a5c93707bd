"""A path in a code span or a shell fence that is dead.

Most paths that resolve nowhere are outputs, examples or plans, so a finding needs evidence: git held this
very path when the line was written; or it differs from a real one by letter case or one slip; or a skill
tells the agent to use a resource that it does not ship. The fix is safe where git shows the rename.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import relative
from mindlint.db.snapshot import Snapshot
from mindlint.references.citations import IN_TEXT, citations
from mindlint.references.drift import pinned_commit
from mindlint.references.evidence import Dead, dead_path, what_became_of
from mindlint.references.mentions import path_mentions
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.renumbering import with_citations_mended
from mindlint.scope.files import role_of, speaks_of_now
from mindlint.scope.roles import Role
from mindlint.text.span import Edit, Span

_MOVED = {"HEAD:src/queue.py": "LIMIT = 4\n", "src/core/queue.py": "LIMIT = 4\n"}


@rule(
    bad={**_MOVED, "CLAUDE.md": "The queue is in `src/queue.py`.\n"},
    good={**_MOVED, "CLAUDE.md": "The queue is in `src/core/queue.py`.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    is_current = speaks_of_now(db, file.path)
    if not file.markdown or not (is_current or role_of(db, file.path) == Role.MEMORY):
        return
    spans = [mention.span for mention in path_mentions(file)]
    spans += [citation.path for citation in citations(file) if citation.place == IN_TEXT and citation.names_its_file]
    text, pinned = file.text, pinned_commit(file)
    for span in spans:
        dead = dead_path(db, file, span, with_history=is_current and not pinned)
        if dead:
            yield Finding(span, f"{span.of(text)} does not exist", _evidence(db, dead), _fix(db, file, span, dead))


def _evidence(db: Snapshot, dead: Dead) -> str | None:
    if dead.why == "deleted":
        return what_became_of(db, dead.path)
    if not dead.successor:
        return f"the skill tells the agent to use it, and has no {dead.path}"
    if dead.why == "case":
        return f"it differs only in letter case from {dead.successor.path}"
    return f"did you mean {dead.successor.path}?"


def _fix(db: Snapshot, file: File, span: Span, dead: Dead) -> Fix | None:
    """The new path is spelled as the old one was."""
    if not dead.successor or any(character.isspace() or character in "`;&|$'\"" for character in dead.successor.path):
        return None
    written, path = span.of(file.text), dead.successor.path
    if written.startswith("..") or path.startswith(dead.base + "/"):
        path = relative(path, dead.base)
    path = "./" * (written[:2] in ("./", ".\\") and path[0] != ".") + path + "/" * (written[-1] in "/\\")
    path = path.replace("/", "\\") if "\\" in written else path
    return with_citations_mended(
        db, file, span.start, Fix(f"Point at {path}", [Edit(span, path)], dead.successor.proven)
    )
