"""What the rules that read a mind file share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.items import Item
from mindlint.rules.base import Check, Finding, Fix, Skip
from mindlint.scope.session_layout import is_actionable
from mindlint.sessions.reading import Reading, reading
from mindlint.text.span import Edit, Span

MindCheck = Callable[[File, Snapshot, Reading], Iterable[Finding | Skip]]


def on_mind(*, drafts: bool = True, sessions: Literal["all", "open"] = "all") -> Callable[[MindCheck], Check]:
    """Runs a check on mind files and drafts only, and hands it their blocks.

    `sessions="open"` is for what nobody can act on once a session is closed. `mind-check` runs it all the same.
    """

    def decorate(run: MindCheck) -> Check:
        def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
            found = reading(db, file)
            if found and found.is_draft and not drafts:
                yield Skip("it is about the whole file, and this is a draft")
            elif found and (sessions == "all" or is_actionable(db, found.session)):
                yield from run(file, db, found)

        return check

    return decorate


def or_declare_empty(finding: Finding, item: Item, marker: str) -> Finding:
    """The finding for an item that seems to say that there is nothing. The fix keeps its words as the reason."""
    start = item.own[0].start
    fix = Fix("Declare it empty", [Edit(Span(start, start), f"{marker} ")])
    advice = f"if there is nothing to say, write {marker}; or else {finding.help}"
    return finding._replace(help=advice, choices=(fix, *finding.choices))
