"""A copy of a constant's value, where copies are forbidden.

It is right today and will drift. The numeric keys of a budget file forbid copies with no config, and so does
a script's assignment that is marked `mindlint: canonical`.
"""

from collections.abc import Iterator

from mindlint.constants.declared import is_redefinition, mentions_in
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.const._home import home_of_value
from mindlint.rules.examples import BUDGETS


@rule(
    level="warning",
    bad={**BUDGETS, "CLAUDE.md": "Stay under `mind_ctx_kb` (32 KB).\n"},
    good={**BUDGETS, "CLAUDE.md": "Stay under `mind_ctx_kb`.\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    for mention in mentions_in(db, file):
        constant = mention.constant
        if mention.agrees and constant.forbids_copies and not is_redefinition(file, mention):
            place, related = home_of_value(constant)
            message = f"the value of {constant.name} is copied from {place}"
            yield Finding(
                mention.span, message, "name the key, and don't copy the value", related=related, key=constant.name
            )
