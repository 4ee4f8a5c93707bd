"""`mindlint hook`: reads a Claude Code event, and decides as cheaply as it can whether the file is mindlint's at all.

It runs on every write that an agent makes, so this module imports next to nothing.
"""

import json
import os
import re
import sys

from mindlint.config.places import BUDGET, SESSIONS
from mindlint.db.paths import is_markdown
from mindlint.errors import UsageError
from mindlint.scope.roles import IMPORTERS, classify
from mindlint.system.root import config_in, relative_to, root_for

_WRITING_TOOLS = ("Write", "Edit", "MultiEdit")
_IMPORT_DEPTH = 5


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
    if not path or not (through_link or _may_be_checked(root, path)):
        return 0
    from mindlint.commands.hook_verdict import judge

    return judge(root, path, event["tool_name"], tool_input)


def _may_be_checked(root: str, path: str) -> bool:
    """Never wrongly False for a file in the default scope, unless it is imported from another branch of the tree."""

    def exists(other: str) -> bool:
        return os.path.exists(os.path.join(root, other))

    standing = classify(path, exists)
    if (standing and standing[1]) or path.startswith(SESSIONS) or config_in(root):
        return True
    if not is_markdown(path):
        return path.startswith(("scripts/", ".claude/")) and exists(BUDGET)
    return exists(".specify") or _may_be_imported(root, path)


def _may_be_imported(root: str, path: str) -> bool:
    parts = path.split("/")
    folders = [os.path.join(root, ".claude"), *(os.path.join(root, *parts[:depth]) for depth in range(len(parts)))]
    files = {os.path.join(folder, name) for folder in folders for name in IMPORTERS}
    for _ in range(_IMPORT_DEPTH):
        imported = set()
        for file in files:
            if relative_to(root, file) == path:
                return True
            if os.path.isfile(file) and relative_to(root, file):
                with open(file, "rb") as stream:
                    names = re.findall(rb"@([^\s`@]+\.md)", stream.read().replace(b"\0", b""))
                imported |= {os.path.join(os.path.dirname(file), name.decode(errors="replace")) for name in names}
        files = imported
    return any(relative_to(root, file) == path for file in files)
