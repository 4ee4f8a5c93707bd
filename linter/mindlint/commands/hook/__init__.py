"""`mindlint hook`: reads a harness's event on stdin, and answers it.

It runs on every write that an agent makes, and most are of source code. Those end at a glance, which imports next to
nothing.
"""

import json
import sys

from mindlint.commands.hook.glance import is_settled_at_a_glance
from mindlint.errors import UsageError


def run(arguments: list[str]) -> int:
    if arguments:
        raise UsageError("`hook` takes no arguments; it reads a harness's event on stdin")
    try:
        fields = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError) as error:
        raise UsageError(f"the hook's event is not JSON: {error}") from None
    if not isinstance(fields, dict) or not fields:
        raise UsageError("the hook's event is not a JSON object with fields")
    if is_settled_at_a_glance(fields):
        return 0
    from mindlint.commands.hook.handling import handle

    return handle(fields)
