"""A finding as it leaves the engine: with a severity, lines and columns, and no secret."""

from collections import Counter
from typing import NamedTuple

from mindlint.rules.base import Severity
from mindlint.text.span import Edit


class Range(NamedTuple):
    """Lines and columns count from 1, columns in code points. The end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Location(NamedTuple):
    path: str
    range: Range
    message: str


class LocatedEdit(NamedTuple):
    range: Range
    edit: Edit


class OfferedFix(NamedTuple):
    title: str
    safe: bool
    changes: tuple[LocatedEdit, ...]


class Excerpt(NamedTuple):
    """The first line of the span, in three parts."""

    before: str
    marked: str
    after: str


class Diagnostic(NamedTuple):
    path: str
    range: Range
    rule: str
    severity: Severity
    message: str
    help: str | None
    related: tuple[Location, ...]
    fix: OfferedFix | None
    choices: tuple[OfferedFix, ...]
    excerpt: Excerpt
    key: str  # with the path and the rule, what stays the same when lines move
    cause: str


class Report(NamedTuple):
    diagnostics: list[Diagnostic]
    files: int
    skipped: dict[str, list[str]]  # for each reason, the rules that lacked history
    baselined: int = 0

    def severities(self) -> Counter[str]:
        return Counter(diagnostic.severity for diagnostic in self.diagnostics)

    def exit_code(self, *, strict: bool = False) -> int:
        count = self.severities()
        return int(bool(count["error"] or (strict and count["warning"])))


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda d: (d.path, d.range.line, d.range.column, d.rule, d.message))
