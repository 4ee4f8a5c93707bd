"""A constant's or a budget's source that is missing, or gives no value.

Without it no mention can be checked. It is reported on the table in the config.
"""

from collections.abc import Iterator

from mindlint.constants.declared import home_of
from mindlint.constants.literals import as_number
from mindlint.constants.values import NoValueError, value_at
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule

_CONFIG = {"mindlint.toml": '[[constant]]\nname = "CAP"\nsource = "limits.json :: cap"\n'}


@rule(bad={**_CONFIG, "limits.json": '{"width": 20}\n'}, good={**_CONFIG, "limits.json": '{"cap": 20}\n'})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    settings = db.settings
    if file.path != settings.path:
        return
    for index, constant in enumerate(settings.constants):
        try:
            home_of(db, constant)
        except NoValueError as error:
            span = file.source.line_span(settings.table_line("constant", index))
            yield Finding(span, f"the constant {constant.name} has no value: {error}", key=constant.name)
    for index, budget in enumerate(settings.budgets):
        for source in (limit for limit in (budget.lines, budget.kb) if isinstance(limit, str)):
            try:
                cause = f"{source} is not a number" if as_number(value_at(db, source).value) is None else None
            except NoValueError as error:
                cause = str(error)
            if cause:
                span = file.source.line_span(settings.table_line("budget", index))
                yield Finding(span, f"this budget has no limit: {cause}", key=source)
