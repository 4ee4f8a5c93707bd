"""`mindlint hook`: reads a Claude Code event, and decides as cheaply as it can whether the file is mindlint's at all.

It runs on every write that an agent makes, so this module imports next to nothing.
"""

import json
import os
import sys

from mindlint.errors import UsageError
from mindlint.scope.prefilter import may_be_checked
from mindlint.system.root import relative_to, root_for

_WRITING_TOOLS = ("Write", "Edit", "MultiEdit")


def run(arguments: list[str]) -> int:
    if arguments:
        raise UsageError("`hook` takes no arguments; it reads a Claude Code event on stdin")
    try:
        event = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError) as error:
        raise UsageError(f"the hook's event is not JSON: {error}") from None
    if not isinstance(event, dict) or not isinstance(event.get("tool_name"), str):
        raise UsageError("the hook's event has no `tool_name`")
    if event["tool_name"] not in _WRITING_TOOLS or event.get("hook_event_name", "PreToolUse") != "PreToolUse":
        return 0
    tool_input = event.get("tool_input")
    if not isinstance(tool_input, dict) or not isinstance(name := tool_input.get("file_path"), str) or "\0" in name:
        raise UsageError("the hook's event has no path in `tool_input.file_path`")
    working_folder = event["cwd"] if isinstance(event.get("cwd"), str) else os.getcwd()
    target = os.path.join(working_folder, name)
    root = root_for(target, working_folder)
    path = relative_to(root, target)
    through_link = path and not os.path.abspath(target).replace(os.sep, "/").endswith(f"/{path}")
    if not path or not (through_link or may_be_checked(root, path)):
        return 0
    from mindlint.commands.hook_verdict import judge

    return judge(root, path, event["tool_name"], tool_input)
