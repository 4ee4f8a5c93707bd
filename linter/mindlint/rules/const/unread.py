"""A key of the budget file that nothing reads.

It looks like a limit and limits nothing. A key counts as read if a script, an instruction file or the config
names it. Keys that start with `_` are notes.
"""

import re
from collections.abc import Iterator

from mindlint.config.places import BUDGET
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.scope.files import checked_files, role_of
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import budget_path
from mindlint.sessions.budget import CONTEXT_KEY, MIND_KEY, RELOAD_KEY, budget
from mindlint.text.words import nfc

_BUDGET = {BUDGET: '{"snapshot_every": 6}\n'}


@rule(level="warning", bad=_BUDGET, good={**_BUDGET, "CLAUDE.md": "Take a snapshot as `snapshot_every` says.\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    document = budget(db) if file.path == budget_path(db) else None
    keys = [key for key, _ in (document.pairs if document else None) or () if key.text and key.text[0] not in "_$"]
    keys = [key for key in keys if key.text not in (MIND_KEY, CONTEXT_KEY, RELOAD_KEY)]
    if not keys:
        return
    paths = (path for path in checked_files(db, False) if role_of(db, path) in (Role.SCRIPT, Role.INSTRUCTION))
    texts = [db.settings.text, *(other.source.composed.text for other in map(db.readable, paths) if other)]
    for key in keys:
        name = nfc(key.text or "")
        if not any(name in text and re.search(rf"(?a)(?<!\w){re.escape(name)}(?!\w)", text) for text in texts):
            message = f"no script or instruction file names `{name}`"
            yield Finding(key.span, message, "read it somewhere, or take it out: as it is, it limits nothing")
