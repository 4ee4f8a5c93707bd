"""An unresolved merge.

The agent would read both sides as instructions. A conflict that lies wholly within one code fence is an
example.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.conflicts import OPENER, conflicts
from mindlint.rules.base import Finding, rule


@rule(
    bad={"CLAUDE.md": f"{OPENER} HEAD\nUse npm.\n=======\nUse pnpm.\n>>>>>>> main\n"},
    good={"CLAUDE.md": "Use pnpm.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for span in conflicts(file):
        opener = file.source.line_at(span.start)
        yield Finding(opener, "an unresolved merge conflict", "keep one side, and take the three marker lines out")
