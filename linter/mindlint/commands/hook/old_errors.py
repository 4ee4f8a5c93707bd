"""Telling the errors that a write brings from those that the file on disk has already."""

from collections import Counter
from difflib import SequenceMatcher

from mindlint.engine.baseline import subtract
from mindlint.engine.diagnostic import Diagnostic, entry_of

# Their key is the secret or the hidden text itself, so another key is another error.
_KEYED_EXACTLY = ("secret/", "text/invisible")


def without_old(errors: list[Diagnostic], text: str, old_errors: list[Diagnostic], old_text: str) -> list[Diagnostic]:
    """Each old error excuses one: with its key, or else of its rule in the lines that took the place of its own.

    The second is needed because many keys quote the line, and change with any word of it.
    """
    errors, old_errors = (
        _unmatched(_kept_lines_first(errors, text, old_text), old_errors),
        _unmatched(old_errors, errors),
    )
    old_errors = [error for error in old_errors if not error.rule.startswith(_KEYED_EXACTLY)]
    if not errors or not old_errors:
        return errors
    old_changes, changes = _changes(old_text, text)
    excuses = Counter((old.rule, old_changes[old.range.line]) for old in old_errors if old.range.line in old_changes)
    new = []
    for error in errors:
        excuses[place := (error.rule, changes.get(error.range.line, -1))] -= 1
        if excuses[place] < 0:
            new.append(error)
    return new


def _kept_lines_first(errors: list[Diagnostic], text: str, old_text: str) -> list[Diagnostic]:
    """So that of two errors with one key, the one on the new line is reported."""
    lines, old_lines = text.split("\n"), set(old_text.split("\n"))
    return sorted(errors, key=lambda error: lines[error.range.line - 1] not in old_lines)


def _unmatched(errors: list[Diagnostic], others: list[Diagnostic]) -> list[Diagnostic]:
    return subtract(errors, Counter(map(entry_of, others)))


def _changes(old_text: str, text: str) -> tuple[dict[int, int], dict[int, int]]:
    """For the old and for the new text, which change each replaced line belongs to."""
    old_lines: dict[int, int] = {}
    lines: dict[int, int] = {}
    matcher = SequenceMatcher(None, old_text.split("\n"), text.split("\n"))
    for change, (kind, old_start, old_end, start, end) in enumerate(matcher.get_opcodes()):
        if kind == "replace":
            old_lines |= dict.fromkeys(range(old_start + 1, old_end + 1), change)
            lines |= dict.fromkeys(range(start + 1, end + 1), change)
    return old_lines, lines
