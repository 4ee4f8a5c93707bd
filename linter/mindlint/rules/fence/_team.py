"""A team's own hard stops, from `[[fence]]` tables."""

from collections.abc import Iterator
from functools import partial

from mindlint.config.settings import Settings
from mindlint.config.tables import FenceTable
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.team_fences import fence_matches, is_fenced
from mindlint.rules.base import Finding, Rule
from mindlint.rules.fence._missing_files import missing_files


def fence_rules(settings: Settings) -> dict[str, Rule]:
    """Tables that share a name are one rule, with the first one's level."""
    rules: dict[str, Rule] = {}
    for table in settings.fences:
        name = f"fence/{table.name}"
        namesakes = [other for other in settings.fences if other.name == table.name]
        doc = f"{_message(table)}\n\nA `[[fence]]` of this project, on {', '.join(table.files)}."
        rules.setdefault(name, Rule(partial(_check, namesakes), table.severity, name=name, doc=doc))
    return rules


def _message(table: FenceTable) -> str:
    if table.exists:
        return table.message or "each file that is named here must exist"
    return table.message or (
        f"'{table.forbid}' is forbidden here" if table.forbid else f"'{table.require}' is required"
    )


def _check(tables: list[FenceTable], file: File, db: Snapshot) -> Iterator[Finding]:
    for table in tables:
        if not is_fenced(db, table, file):
            continue
        spans = fence_matches(db, table, file)
        if table.exists:
            for span, path in missing_files(db, table, file, spans):
                yield Finding(span, f"{path} does not exist", table.message or None)
        elif table.forbid:
            # A pattern that can match nothing does so at every character.
            empty = {file.source.line_of(span.start): span for span in reversed(spans) if span.start == span.end}
            yield from (
                Finding(span, _message(table)) for span in [*(s for s in spans if s.start < s.end), *empty.values()]
            )
        elif not spans:
            help_text = f"nothing in this file matches '{table.require}'"
            yield Finding(file.source.line_span(1), _message(table), help_text, key=table.require)
