"""Running the rules on one file. The command line, the session commands, the hook and the server all come here."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic, in_order
from mindlint.engine.redaction import diagnostic_of, redacted
from mindlint.engine.selection import Selection
from mindlint.engine.suppression import Suppressor
from mindlint.errors import LimitError
from mindlint.rules.base import Finding, Rule, Skip
from mindlint.text.span import Span


class Linted(NamedTuple):
    diagnostics: list[Diagnostic]
    skips: dict[str, str]  # why each of these rules could not run


class _Run:
    def __init__(self, db: Snapshot, selection: Selection, file: File) -> None:
        self.db, self.selection, self.file = db, selection, file
        self.found: list[tuple[Rule, Finding]] = []
        self.skips: dict[str, str] = {}
        self.failures: dict[str, str] = {}  # the `lint` rule for each message

    def note(self, error: Exception, during: str) -> None:
        if isinstance(error, LimitError | MemoryError):
            self.failures[f"this file was not checked in full: {str(error) or 'memory ran out'}"] = "lint/limit"
        elif isinstance(error, OSError):
            self.failures[f"this file was not checked in full: {error.strerror or error}"] = "lint/limit"
        else:
            self.failures[f"{during} crashed: {type(error).__name__}: {error}"] = "lint/crash"

    def apply(self, rule: Rule) -> None:
        try:
            for result in rule.run(self.file, self.db) if rule.run else ():
                if isinstance(result, Skip):
                    self.skips[rule.name] = redacted(result.reason)
                else:
                    self.found.append((rule, result))
        except Exception as error:
            self.note(error, rule.name)

    def suppress(self) -> None:
        suppressor = Suppressor(self.db, self.file)
        self.found = [(rule, finding) for rule, finding in self.found if not suppressor.suppresses(rule, finding)]
        name = "lint/unused-suppression"
        if not self.failures and self.selection.is_on(name, self.file.path):
            self.found += [(self.selection.rule(name), finding) for finding in suppressor.unused(self.selection)]

    def diagnostics(self) -> list[Diagnostic]:
        selection, file = self.selection, self.file
        failures = ((name, message) for message, name in self.failures.items() if selection.is_on(name, file.path))
        found = self.found + [
            (selection.rule(name), Finding(Span(0, 0), message, key="")) for name, message in failures
        ]
        return [
            diagnostic_of(file, rule, finding, selection.severity(rule, finding, file.path)) for rule, finding in found
        ]


def lint_file(db: Snapshot, selection: Selection, path: str) -> Linted:
    run = _Run(db, selection, db.file(path))
    try:
        _ = run.file.source
        for rule in selection.rules_for(db, path):
            run.apply(rule)
        run.suppress()
    except Exception as error:
        run.note(error, "mindlint")
    return Linted(in_order(run.diagnostics()), run.skips)
