"""Ending early for a tool call on files that are surely not checked.

This must not cost the import of the harnesses' tables, so it knows no harness: it takes every path that it can find.
"""

import json
import os
import re
from collections.abc import Iterator

from mindlint.commands.hook.locating import locate
from mindlint.commands.hook.session_notes import note_session
from mindlint.scope.prefilter import may_be_checked

_PATH_KEYS = ("path", "filepath", "file_path")
_DEEPEST = 4


def is_settled_at_a_glance(fields: dict[str, object]) -> bool:
    """Whether the event names files, and none may be checked. Its session is then noted, which is all that it needs."""
    folder, session = fields.get("cwd"), fields.get("session_id")
    tool_fields = [_decoded(value) for key, value in fields.items() if key.startswith("tool")]
    names = {name for value in tool_fields for name in _paths_in(value, 0)}
    if not names or not (isinstance(folder, str) or all(map(os.path.isabs, names))):
        return False
    try:
        working_folder = folder if isinstance(folder, str) and folder else os.getcwd()
        if any(_may_be_checked(os.path.join(working_folder, name), working_folder) for name in names):
            return False
        if isinstance(session, str) and session:
            note_session(working_folder, session)
    except (OSError, ValueError):
        return False  # how a failure must be told depends on the harness
    return True


def _decoded(value: object) -> object:
    try:
        return json.loads(value) if isinstance(value, str) and value.startswith("{") else value
    except (ValueError, RecursionError):
        return value


def _paths_in(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, str) and "*** Begin Patch" in value:
        yield from map(str.strip, re.findall(r"\*\*\* (?:\w+ File|Move to): (.+)", value))
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            yield from _paths_in(item, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        for key, item in value.items():
            yield from [item] if isinstance(item, str) and key.lower() in _PATH_KEYS else _paths_in(item, depth + 1)


def _may_be_checked(file: str, working_folder: str) -> bool:
    if not (target := locate(file, working_folder)):
        return False
    through_link = not os.path.abspath(file).replace(os.sep, "/").endswith(f"/{target.path}")
    return target.is_auto_memory or through_link or may_be_checked(target.root, target.path)
