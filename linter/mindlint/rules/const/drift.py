"""A mention of a constant with another value than its source has.

The agent obeys whichever number it read last. Numbers compare by value. Memory and records may hold old
values.
"""

from collections.abc import Iterator

from mindlint.constants.declared import is_redefinition, mentions_in
from mindlint.constants.literals import as_number
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.const._home import home_of_value
from mindlint.text.span import Edit

_CAP = {"mindlint.toml": '[[constant]]\nname = "CAP"\nsource = "limits.json :: cap"\n', "limits.json": '{"cap": 20}\n'}


@rule(bad={**_CAP, "CLAUDE.md": "Keep to `CAP` = 16.\n"}, good={**_CAP, "CLAUDE.md": "Keep to `CAP` = 20.\n"})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for mention in mentions_in(db, file):
        constant, span = mention.constant, mention.span
        if not mention.agrees and not is_redefinition(file, mention):
            place, related = home_of_value(constant)
            value = constant.home.value
            written = value.replace(",", "").replace("_", "") if as_number(value) is not None else value
            yield Finding(
                span,
                f"{constant.name} is {span.of(file.text)} here, but {value} in {place}",
                "name the key, and leave the value to its home"
                if constant.forbids_copies
                else "correct whichever is wrong",
                Fix(f"Write {written}", [Edit(span, written)]),
                related,
                key=f"{constant.name} {span.of(file.text)}",
            )
