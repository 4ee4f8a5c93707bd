"""The common opening of the rules that read a mind file."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Check, Finding, Skip
from mindlint.scope.session_layout import is_actionable
from mindlint.sessions.reading import Reading, reading

MindCheck = Callable[[File, Snapshot, Reading], Iterable[Finding | Skip]]


def on_mind(*, drafts: bool = True, sessions: Literal["all", "open"] = "all") -> Callable[[MindCheck], Check]:
    """`sessions="open"` is for what nobody can act on once a session is closed. `mind-check` runs it all the same."""

    def decorate(run: MindCheck) -> Check:
        def check(file: File, db: Snapshot) -> Iterator[Finding | Skip]:
            found = reading(db, file)
            if found and found.is_draft and not drafts:
                yield Skip("it is about the whole file, and this is a draft")
            elif found and (sessions == "all" or is_actionable(db, found.session)):
                yield from run(file, db, found)

        return check

    return decorate
