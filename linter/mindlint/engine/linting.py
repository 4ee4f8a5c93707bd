"""Running the rules on one file. The command line, the session commands, the hook and the server all come here."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.db.trace import Recording, Trace
from mindlint.engine.diagnostic import CRASH, DOUBT, LIMIT, Diagnostic, in_order
from mindlint.engine.selection import Selection
from mindlint.errors import LimitError, cause_of
from mindlint.rules.base import Finding, Rule, Skip
from mindlint.scope.new_lines import wants_doubts
from mindlint.scope.session_secrets import known_around
from mindlint.text.span import Span


class Checked(NamedTuple):
    """One file's result, after redaction and before the baseline."""

    diagnostics: list[Diagnostic]
    skips: dict[str, Skip]  # why each of these rules could not run
    lacked_history: list[str]  # the rules that asked for history, and got none
    trace: Trace  # what was read
    repeatable: bool  # the same inputs would give the same result: nothing failed, and nothing was guessed


class _Run:
    def __init__(self, db: Snapshot, selection: Selection, file: File) -> None:
        self.db, self.selection, self.file = db, selection, file
        self.found: list[tuple[Rule, Finding]] = []
        self.skips: dict[str, Skip] = {}
        self.lacked_history: list[str] = []
        self.failures: dict[str, str] = {}  # the `lint` rule for each message

    def note(self, error: Exception, during: str) -> None:
        if isinstance(error, LimitError | MemoryError | OSError):
            self.failures[f"this file was not checked in full: {cause_of(error) or 'memory ran out'}"] = LIMIT
        else:
            self.failures[f"{during} crashed: {type(error).__name__}: {error}"] = CRASH

    def apply(self, rule: Rule) -> None:
        if not rule.run:
            return
        with Recording() as recording:
            try:
                for result in rule.run(self.file, self.db):
                    if isinstance(result, Skip):
                        self.skips[rule.name] = result._replace(reason=redacted(result.reason))
                    elif rule.name != DOUBT or wants_doubts(self.db, self.file, result.span):
                        self.found.append((rule, result))
            except Exception as error:
                self.note(error, rule.name)
        history = self.db.history
        if recording.trace.needs_history and (history.unavailable or history.is_unsure):
            self.lacked_history.append(rule.name)

    def suppress(self) -> None:
        if "mindlint:" not in self.file.text:
            return
        from mindlint.engine.suppression import Suppressor

        suppressor = Suppressor(self.db, self.file)
        self.found = [(rule, finding) for rule, finding in self.found if not suppressor.suppresses(rule, finding)]
        name = "lint/unused-suppression"
        if not self.failures and self.selection.is_on(name, self.file.path):
            unused = suppressor.unused(self.selection, {*self.lacked_history, *self.skips})
            self.found += [(self.selection.rule(name), finding) for finding in unused]

    def spare_finished_work(self) -> None:
        """Drops the `ref` findings in a pack's finished units, which speak of the past."""
        if self.db.settings.packs and any(rule.family == "ref" for rule, _ in self.found):
            from mindlint.packs.progress import history_spans

            past = history_spans(self.db, self.file)
            self.found = [(rule, one) for rule, one in self.found if rule.family != "ref" or one.span.start not in past]

    def diagnostics(self) -> list[Diagnostic]:
        selection, file = self.selection, self.file
        failures = ((name, message) for message, name in self.failures.items() if selection.is_on(name, file.path))
        found = self.found + [
            (selection.rule(name), Finding(Span(0, 0), message, key="")) for name, message in failures
        ]
        if not found:
            return []
        from mindlint.engine.diagnosing import diagnostic_of

        related = {place.file.path for _, finding in self.found for place in finding.related}
        known = known_around(self.db, file.path, *related) if self.found else None
        return [
            diagnostic_of(file, rule, finding, selection.severity(self.db, rule, finding, file.path), known)
            for rule, finding in found
        ]


def lint_file(db: Snapshot, selection: Selection, path: str) -> Checked:
    with Recording() as recording:
        run = _Run(db, selection, db.file(path))
        try:
            _ = run.file.source
            for rule in selection.rules_for(db, path):
                run.apply(rule)
            run.suppress()
            run.spare_finished_work()  # after that, so that a suppression there does not turn unused
        except Exception as error:
            run.note(error, "mindlint")
        diagnostics = in_order(run.diagnostics())
    ran_out = any(skip.in_summary for skip in run.skips.values())  # the next run goes on from there
    repeatable = not (run.failures or ran_out or db.history.is_unsure)
    return Checked(diagnostics, run.skips, run.lacked_history, recording.trace, repeatable)
