"""A skill, slash command or agent that is not defined.

Either a file defined it when it was written, and none does now; or it is `/plugin:name`, and the project's
own plugin has no such command, or has another name by now. The fix is offered where git shows the rename,
and is unsafe.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.skills import gone_skills
from mindlint.references.claims.verdict import makes_claims
from mindlint.rules.base import Finding, Skip, rule
from mindlint.rules.ref._claims import findings

_PROJECT = {
    "HEAD:.claude/commands/ship-notes.md": "---\ndescription: Writes the notes.\n---\nWrite the notes.\n",
    "HEAD:CLAUDE.md": "Run `/ship-notes` on Fridays.\n",
    ".claude/commands/notes.md": "---\ndescription: Writes the notes.\n---\nWrite the notes.\n",
}


@rule(
    level="warning",
    bad={**_PROJECT, "CLAUDE.md": "Run `/ship-notes` on Fridays.\n"},
    good={**_PROJECT, "CLAUDE.md": "Run `/notes` on Fridays.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
    if makes_claims(db, file):
        yield from findings(db, gone_skills(db, file))
