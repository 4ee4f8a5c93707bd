"""An entry of the budget's `tiep_reload.sources` whose file does not exist.

Resuming would quietly load less than it should. `<N>` stands for the open session's number. The part after
`::` is prose, and is not judged.
"""

from collections.abc import Iterator

from mindlint.config.places import BUDGET
from mindlint.db.file import File
from mindlint.db.paths import joined
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import is_elsewhere
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.examples import MIND, block
from mindlint.scope.session_layout import budget_path, sessions_to_act_on
from mindlint.sessions.budget import RELOAD_KEY, budget

_RELOADING = {MIND: block(), BUDGET: '{"mind_ctx_kb": 32, "tiep_reload": {"sources": ["STATUS.md :: now"]}}\n'}


@rule(level="warning", bad=_RELOADING, good={**_RELOADING, "STATUS.md": "# Now\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    if file.path != budget_path(db):
        return
    document = budget(db)
    sources = document.at(f"{RELOAD_KEY}.sources") if document else None
    if not sources or not sources.items:
        yield Skip(f"the budget file has no `{RELOAD_KEY}.sources`")
        return
    for entry in sources.items:
        written = (entry.text or "").partition("::")[0].strip()
        paths = (written.replace("<N>", session.number) for session in sessions_to_act_on(db))
        judged = (path for spelled in paths if not is_elsewhere(spelled) and (path := joined("", spelled)))
        if missing := [path for path in judged if not db.tree.exists(path)]:
            yield Finding(
                entry.span, f"the reload source {missing[-1]} does not exist", "create it, or correct the entry"
            )
