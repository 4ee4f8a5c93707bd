"""Finding Claude Code's auto memory. It lies outside any project, and every file in it is loaded."""

import json
import os
from collections.abc import Iterator

from mindlint.system.root import relative_to

_SETTING = "autoMemoryDirectory"


def auto_memory_folder(path: str, working_folder: str) -> str | None:
    """The real folder of the auto memory that holds this file, if one does."""
    own_folder = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
    for folder in (*_usual_folder(path, own_folder), *_chosen_folders(own_folder, working_folder)):
        if relative_to(real := os.path.realpath(folder), path):
            return real
    return None


def _usual_folder(path: str, own_folder: str) -> Iterator[str]:
    parts = os.path.abspath(path).split(os.sep)
    for index in range(1, len(parts) - 3):
        if (parts[index], parts[index + 2]) == ("projects", "memory"):
            above = os.sep.join(parts[:index])
            if parts[index - 1] == ".claude" or os.path.realpath(above) == os.path.realpath(own_folder):
                yield os.sep.join(parts[: index + 3])


def _chosen_folders(own_folder: str, working_folder: str) -> Iterator[str]:
    """Those that the user's or the project's settings name."""
    project = os.path.join(os.environ.get("CLAUDE_PROJECT_DIR") or working_folder, ".claude")
    for folder, name in ((own_folder, "settings.json"), (project, "settings.json"), (project, "settings.local.json")):
        chosen = _setting_in(os.path.join(folder, name))
        if isinstance(chosen, str) and os.path.isabs(chosen := os.path.expanduser(chosen)):
            yield chosen


def _setting_in(path: str) -> object:
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            settings = json.load(file)
    except (OSError, ValueError, RecursionError):
        return None
    return settings.get(_SETTING) if isinstance(settings, dict) else None
