"""After a write: the agent hears what is wrong or doubtful in the lines that it has just written."""

from contextlib import closing

from mindlint.commands.hook.answers import answer
from mindlint.commands.hook.drafts import occurrences
from mindlint.commands.hook.event import Event
from mindlint.commands.hook.listed import is_listed
from mindlint.commands.hook.locating import WrittenFile
from mindlint.commands.hook.writes import Hunk, Replacement, Step, Whole, Write
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.db.store import Store
from mindlint.engine.baseline import read_baseline, subtract
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.linting import lint_file
from mindlint.engine.results import save
from mindlint.engine.selection import Selection
from mindlint.references.line_changes import stripped_lines
from mindlint.scope.files import is_checked
from mindlint.scope.new_lines import is_new_line
from mindlint.text.source import with_lf
from mindlint.text.words import nfc

_RULES = ("ref", "agent/config", "agent/substitution")
_TASK = (
    "mindlint checked the lines that you just wrote. Look each of these up in the code, and mend it if it is false. "
    "An info is only a doubt, and what you are about to create is no fault."
)


def comment_on_writes(event: Event, writes: list[tuple[WrittenFile, Write]]) -> int:
    findings: list[Diagnostic] = []
    for target, write in writes:
        if not target.is_auto_memory:  # its paths start at a project that its folder does not name
            with closing(Snapshot.open(target.root, None, Store(target.root))) as db:
                findings += _findings_in(db, target.path, write.steps)
    return answer(event, _TASK, findings, more=", which `mindlint check` lists")


def _findings_in(db: Snapshot, path: str, steps: list[Step]) -> list[Diagnostic]:
    file = db.readable(path)
    if not file or not is_checked(db, file.path) or not is_listed(db, file.path):
        return []
    found = lint_file(db.with_all_doubts(), Selection(db, _RULES), file.path).diagnostics
    save(db, [file.path], len(db.tree.files))
    lines = _written_lines(db, file, steps)
    return [finding for finding in subtract(found, read_baseline(db)) if _concerns(finding, lines)]


def _concerns(finding: Diagnostic, lines: set[int]) -> bool:
    """A config that does not parse is broken as a whole, wherever its parser gives up."""
    if (finding.rule, finding.key) == ("agent/config", ""):
        return True
    spanned = range(finding.range.line, finding.range.end_line + 1)
    return not finding.rule.startswith("lint/") and not lines.isdisjoint(spanned)


def _written_lines(db: Snapshot, file: File, steps: list[Step]) -> set[int]:
    """The lines that hold a step's new text, less those that it only kept, and those that are committed.

    The file's earlier text is gone by now, so the last commit stands in for it.
    """
    lines, source = stripped_lines(nfc(file.text)), file.source
    written: set[int] = set()
    for step in steps:
        if isinstance(step, Whole):
            written.update(range(1, len(lines) + 1))
            continue
        if not step.new.strip():
            continue
        kept = set(stripped_lines(nfc(with_lf(step.old)))) if isinstance(step, Replacement | Hunk) else set()
        for span in occurrences(file.text, with_lf(step.new)):
            numbers = range(source.line_of(span.start), source.line_of(span.end - 1) + 1)
            written.update(number for number in numbers if lines[number - 1] not in kept)
    return {number for number in written if is_new_line(db, file, number)}
