"""A glob that matched files when it was written, and matches none now.

In a rule's `paths`, `globs` or `applyTo`, the rule then never loads for those files again, and nothing says
so. Globs in code spans count too. Only a glob that opens with a named folder is judged, and one that never
matched is left alone: it is nearly always about files that are yet to come.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.drift import pinned_commit
from mindlint.references.evidence import speaks_of_this_project
from mindlint.references.excuses import is_excused
from mindlint.references.globs import GlobReference, glob_references, matches_now
from mindlint.references.successors import successor, what_became_of
from mindlint.references.suggestions import Suggestion
from mindlint.rules.base import Finding, rule
from mindlint.rules.ref._pointing import with_suggestion
from mindlint.scope.files import speaks_of_now

_NAME = ".claude/rules/jobs.md"
_RULE = "---\npaths:\n  - src/jobs/**\n---\nKeep jobs idempotent.\n"
_MOVED = {f"HEAD:{_NAME}": _RULE, "HEAD:src/jobs/mail.py": "LIMIT = 4\n", "src/work/mail.py": "LIMIT = 4\n"}


@rule(level="warning", bad={**_MOVED, _NAME: _RULE}, good={**_MOVED, _NAME: _RULE.replace("src/jobs", "src/work")})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not file.markdown or not speaks_of_now(db, file.path) or pinned_commit(file):
        return
    for glob in glob_references(db, file):
        once = glob.former_match(db) if glob.resolve(db).state == "missing" else None
        if not once or is_excused(db, glob, once[1]) or not speaks_of_this_project(db, file, once[1]):
            continue
        finding = Finding(glob.span, f"{glob.span.of(file.text)} matches no file")
        yield with_suggestion(db, finding, glob, once[1], _suggestion(db, glob, *once))


def _suggestion(db: Snapshot, glob: GlobReference, folder: str, old_match: str) -> Suggestion:
    advice = f"it once matched {old_match}; {what_became_of(db, old_match) or 'that is gone'}"
    now = None if db.tree.exists(folder) else successor(db, folder)
    return Suggestion(advice, *now) if now and matches_now(db, now.path, glob.pattern) else Suggestion(advice)
