"""A canonical name assigned in a second script, or its string or pattern written again under any name.

Two definitions drift apart without a sound. A string counts from eight characters.
"""

from collections.abc import Iterator

from mindlint.constants.declared import SHORTEST_TELLING_STRING, Constant, constants
from mindlint.constants.literals import as_number, assignments, string_literals
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, rule
from mindlint.rules.const._home import home_of_value
from mindlint.rules.examples import BUDGETS
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.text.span import Span

_HOME = {**BUDGETS, "scripts/ctx.py": 'STAMP = r"^ts: (.+)$"  # mindlint: canonical\n'}


@rule(
    bad={**_HOME, "scripts/late.py": 'TIME = r"^ts: (.+)$"\n'},
    good={**_HOME, "scripts/late.py": "from ctx import STAMP\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if file.markdown or role_of(db, file.path) != Role.SCRIPT:
        return
    for constant in constants(db):
        if not constant.is_canonical or constant.home.file is file:
            continue
        again = [assignment for assignment in assignments(file) if assignment.name == constant.name]
        for assignment in again:
            yield _finding(constant, assignment.name_span, f"{constant.name} is assigned again")
        value = constant.home.value
        if len(value) >= SHORTEST_TELLING_STRING and as_number(value) is None:
            for span in string_literals(file, value):
                if not any(assignment.value_span == span for assignment in again):
                    yield _finding(constant, span, f"the value of {constant.name} is written again")


def _finding(constant: Constant, span: Span, message: str) -> Finding:
    place, related = home_of_value(constant)
    return Finding(span, f"{message}; its home is {place}", "import it from there", related=related, key=constant.name)
