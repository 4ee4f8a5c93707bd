"""An unresolved merge.

The agent would read both sides as instructions. A conflict that lies wholly within one code fence is an
example.
"""

import re
from collections.abc import Iterator

from mindlint.db.file import File, fact
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.text.span import Span

_OPENER = "<" * 7


@fact(Span)
def conflicts(file: File) -> Iterator[Span]:
    opener, divided = None, False
    for marker in re.finditer(r"(?m)^(?:[<>]{7}(?: .*)?|={7} *)$", file.text) if _OPENER in file.text else ():
        if marker.group().startswith(_OPENER):
            opener, divided = Span(*marker.span()), False
        elif marker.group()[0] == "=":
            divided = True
        elif opener and divided:
            fence = file.document.code_blocks.around(opener.start)
            if not fence or not fence.touches(marker.end()):
                yield opener
            opener = None


@rule(
    bad={"CLAUDE.md": f"{_OPENER} HEAD\nUse npm.\n=======\nUse pnpm.\n>>>>>>> main\n"},
    good={"CLAUDE.md": "Use pnpm.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for span in conflicts(file):
        yield Finding(span, "an unresolved merge conflict", "keep one side, and take the three marker lines out")
