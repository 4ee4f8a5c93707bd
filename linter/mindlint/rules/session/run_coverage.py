"""A run in the ledger that no E section points at.

Each path on a `wf:` line of the ledger is a run whose verdict the next window needs. Only the newest session
is checked, while it is open and until a block is compacted.
"""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import joined, upward
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Related, Skip, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.scope.session_layout import session_numbers
from mindlint.sessions.pointer_words import words
from mindlint.sessions.pointers import pointers_of
from mindlint.sessions.reading import Reading
from mindlint.text.lazy import lazy
from mindlint.text.words import nfc

_DEEP_PATH = lazy(r"\.?[a-z][^/]+/.+/")  # unlike a date, or PASS/FAIL/SKIP
_RUN = {".claude/WAL.md": "wf: runs/r7\n", "runs/r7/review.md": "PASS\n"}


@rule(
    level="warning",
    bad={**_RUN, MIND: block()},
    good={**_RUN, MIND: block(e="- reviewer: PASS -> `runs/r7/review.md`")},
)
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    mind, vocabulary = found.mind, db.settings.vocabulary
    ledger = db.readable(db.settings.session_path("ledger"))
    if not ledger:
        yield Skip(f"there is no ledger at {db.settings.session_path('ledger')}")
    elif found.session.closed or found.session.number != session_numbers(db)[-1]:
        yield Skip("the ledger speaks only of the newest session, while it is open")
    elif any(mind.is_compacted(current, vocabulary) for current in mind.blocks):
        yield Skip("a compacted block no longer shows its runs")
    else:
        yield from _uncovered(file, db, found, ledger)


def _uncovered(file: File, db: Snapshot, found: Reading, ledger: File) -> Iterator[Finding]:
    mind, tree = found.mind, db.tree
    items = [item for current in mind.blocks for item in mind.items(current, "E", db.settings.vocabulary)]
    paths = [pointer.path for item in items for pointer in pointers_of(db, found.session, mind, item)]
    covered = {nfc(folder) for path in paths for folder in upward(path)}
    for line in re.finditer(r"(?im)^[ \t]*(?:[-*] +)?[*`]*wf[*`]*[ \t]*:(.*)", ledger.text):
        for run in words(line[1], line.start(1)):
            path = nfc(joined("", run.path) or "") if run.judged else ""
            meant = {path, *tree.ending_with(path)} if path and not tree.exists(path) else {path}
            is_path = any(map(tree.exists, meant)) or _DEEP_PATH.match(path) or tree.is_folder(path.partition("/")[0])
            if path and is_path and not meant & covered:
                covered |= meant
                top = mind.blocks[0] if mind.blocks else None
                yield Finding(
                    top.place_of("E") if top else file.source.line_span(1),
                    f"the ledger's run {path} has no line in any E section",
                    "add one, with its verdict and a pointer to its result",
                    related=(Related(ledger, run.span, "the run in the ledger"),),
                    key=path,
                )
