"""A dead path in a code span, a shell command, a directory tree or a sentence.

Most paths that resolve nowhere are outputs, examples or plans, so a finding needs evidence. It is an error if
the file named the path while it existed, or if a skill tells the agent to use a resource that it does not
ship. It is a warning if the path was written by its tail or bare name, if git only shows a rename, if it is
one slip from a real path, and in a document that no agent loads. A line that says the path is old or gone is
left alone. The fix is safe where git shows the rename, and the new file still has the symbols that the line
names.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.citation_references import cited_path
from mindlint.references.citations import citations
from mindlint.references.dead_entries import dead_entry
from mindlint.references.dead_paths import dead_path
from mindlint.references.drift import pinned_commit
from mindlint.references.evidence import Dead
from mindlint.references.path_mentions import path_mentions
from mindlint.references.reference import Reference
from mindlint.references.trees import tree_entries
from mindlint.rules.base import Finding, rule
from mindlint.rules.ref._pointing import with_suggestion
from mindlint.scope.files import role_of, speaks_of_now
from mindlint.scope.roles import Role

_CLAIM = "The queue is in `src/queue.py`.\n"
_MOVED = {"HEAD:CLAUDE.md": _CLAIM, "HEAD:src/queue.py": "LIMIT = 4\n", "src/core/queue.py": "LIMIT = 4\n"}


@rule(bad={**_MOVED, "CLAUDE.md": _CLAIM}, good={**_MOVED, "CLAUDE.md": "The queue is in `src/core/queue.py`.\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    is_current = speaks_of_now(db, file.path)
    if not file.markdown or not (is_current or role_of(db, file.path) == Role.MEMORY):
        return
    with_history = is_current and not pinned_commit(file)
    cited = filter(None, (cited_path(file, citation) for citation in citations(file)))
    for mention in (*path_mentions(file), *cited):
        if dead := dead_path(db, mention, with_history=with_history):
            yield _finding(db, mention, dead, mention.span.of(file.text))
    if with_history:
        for entry in tree_entries(db, file):
            if dead := dead_entry(db, entry):
                yield _finding(db, entry, dead, dead.path)


def _finding(db: Snapshot, reference: Reference, dead: Dead, name: str) -> Finding:
    message = f"{name} does not exist"
    is_for_people = role_of(db, reference.file.path) in (Role.DOC, Role.RECORD)
    finding = Finding(
        reference.span, message, key=name, severity="warning" if is_for_people or not dead.is_certain else None
    )
    return with_suggestion(db, finding, reference, dead.path, dead.suggestion)
