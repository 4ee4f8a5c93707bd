"""A finding as it leaves the engine: with a severity, lines and columns, and no secret."""

from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc

if TYPE_CHECKING:  # a run with nothing changed imports no rule
    from mindlint.rules.base import Severity

DOUBT = "ref/unverified"  # the rule for what cannot be proved false
CRASH, LIMIT = "lint/crash", "lint/limit"
FAILURES = (CRASH, LIMIT)  # the rules that say that checking failed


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
    path: str | None = None  # of the file that it edits, if not the diagnostic's


class Excerpt(NamedTuple):
    """The first line of the span, in three parts."""

    before: str
    marked: str
    after: str


class Diagnostic(NamedTuple):
    path: str
    range: Range
    rule: str
    severity: "Severity"
    message: str
    help: str | None
    related: tuple[Location, ...]
    fix: OfferedFix | None
    choices: tuple[OfferedFix, ...]
    excerpt: Excerpt
    key: str  # with the path and the rule, what stays the same when lines move
    cause: str  # shared by the findings that one change would mend
    broken_at: Location | None = None  # with `--since`: the place in the change, if that is not this line


def diagnostic_from(fields: tuple[Any, ...]) -> Diagnostic:
    """From the plain tuples that the store holds."""
    found = Diagnostic(*fields)
    return found._replace(
        range=Range(*found.range),
        related=tuple(map(_location_from, found.related)),
        fix=found.fix and _fix_from(found.fix),
        choices=tuple(map(_fix_from, found.choices)),
        excerpt=Excerpt(*found.excerpt),
        broken_at=found.broken_at and _location_from(found.broken_at),
    )


def _location_from(fields: tuple[Any, ...]) -> Location:
    path, place, message = fields
    return Location(path, Range(*place), message)


def _fix_from(fields: tuple[Any, ...]) -> OfferedFix:
    title, safe, changes, path = fields
    edits = tuple(LocatedEdit(Range(*place), Edit(Span(*span), text)) for place, (span, text) in changes)
    return OfferedFix(title, safe, edits, path)


class Report(NamedTuple):
    diagnostics: list[Diagnostic]
    files: int
    skipped: dict[str, list[str]]  # for each reason, the rules that lacked history
    baselined: int = 0
    incomplete: dict[str, list[str]] | None = None  # for each reason, the rules that stopped short of their end
    prefix: str = ""  # the root's path from the top of its git repository

    def severities(self) -> Counter[str]:
        return Counter(diagnostic.severity for diagnostic in self.diagnostics)

    def exit_code(self, *, strict: bool = False) -> int:
        count = self.severities()
        return int(bool(count["error"] or (strict and count["warning"])))


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda d: (d.path, d.range.line, d.range.column, d.rule, d.message))


# What stays the same when a finding's line moves: its path, its rule and its key.
Entry = tuple[str, str, str]


def entry_of(diagnostic: Diagnostic) -> Entry:
    return nfc(diagnostic.path), diagnostic.rule, diagnostic.key
