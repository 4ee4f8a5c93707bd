"""What a file is, judged from its path alone. The write hook imports this first, so the imports stay light."""

import re
from collections.abc import Callable
from enum import StrEnum

from mindlint.db.paths import is_markdown

Exists = Callable[[str], bool]


class Role(StrEnum):
    INSTRUCTION = "instruction"
    MEMORY = "memory"
    SCRIPT = "script"
    DOC = "doc"
    RECORD = "record"
    TEMPLATE = "template"
    SETTINGS = "settings"


IMPORTERS = ("CLAUDE.md", "CLAUDE.local.md", "GEMINI.md")
INSTRUCTION_NAMES = (*IMPORTERS, "AGENTS.md", "AGENTS.override.md", "CONTRACT.md", "copilot-instructions.md")
_MEMORY_FOLDERS = {"agent-memory", "agent-memory-local", "memory-bank", "handoffs"}
_TEMPLATE_FOLDERS = {"templates", "assets", "fixtures", "__fixtures__"}
_ARCHIVE_FOLDERS = {"archive", "archives", "archived", "_archive", ".archive"}
_RECORD_FOLDERS = {"plans", "adr", "adrs", "runs", "reports", "changelogs", ".changeset", "release-notes"}
_DATED = r"(?<![0-9])(?:19|20)[0-9]{2}(?:[-_.][01][0-9](?![0-9])|[01][0-9][0-3][0-9])"
_CHANGELOG = r"^(?:change-?log|changes|history|news|release[-_]?notes|releases)(?![a-z])"
_REPORT = r"(?<![a-z])(?:reports?|post-?mortem|retrospective)(?![a-z])|[-_]log\.md$"

# The folders that harnesses load from, and the kind of front matter that each expects; see harnesses/front_matter.py.
_HARNESS_FOLDERS = {
    (".claude", "agents"): "claude-agent",
    (".claude", "commands"): "claude-command",
    (".claude", "rules"): "claude-rule",
    (".cursor", "rules"): "cursor-rule",
    (".github", "instructions"): "copilot-instructions",
    (".github", "prompts"): "copilot-prompt",
    (".github", "agents"): "copilot-agent",
    (".github", "chatmodes"): "copilot-agent",
    (".windsurf", "rules"): "windsurf-rule",
    (".devin", "rules"): "windsurf-rule",
    (".cursor", "commands"): "plain",
    (".cursor", "agents"): "plain",
    (".kiro", "steering"): "plain",
    (".windsurf", "workflows"): "plain",
}


def is_hook_settings(path: str) -> bool:
    if not path.endswith(".json"):
        return False
    folder, _, name = f"/{path}".rpartition("/")
    is_settings = folder.endswith("/.claude") and name.startswith("settings")
    return is_settings or (folder.endswith("/hooks") and name == "hooks.json")


def skill_folder(path: str, exists: Exists) -> str | None:
    """The nearest folder at or above the file that has a `SKILL.md`."""
    folder = path
    while folder:
        folder = folder.rpartition("/")[0]
        if exists(f"{folder}/SKILL.md".lstrip("/")):
            return folder
    return None


def harness_kind(path: str, exists: Exists) -> str | None:
    *folders, name = path.split("/")
    if name == "SKILL.md":
        return _skill_kind(folders, exists)
    for depth, folder in enumerate(folders):
        if depth and (kind := _HARNESS_FOLDERS.get((folders[depth - 1], folder))):
            return kind
        if folder in ("agents", "commands"):
            in_plugin = depth > 1 and folders[depth - 2] == "plugins" and name != "README.md"
            if in_plugin or exists("/".join([*folders[:depth], ".claude-plugin"])):
                return "plugin-agent" if folder == "agents" else "claude-command"
    return None


def _skill_kind(folders: list[str], exists: Exists) -> str:
    """Claude Code asks less of a skill than the specification does. A copy in the docs is loaded by nobody."""
    if any(folder.startswith(".") for folder in folders):
        return "claude-skill" if ".claude" in folders else "skill"
    if folders[:1] == ["docs"]:
        return "plain"
    in_plugin = any(exists("/".join([*folders[:depth], ".claude-plugin"])) for depth in range(len(folders)))
    return "claude-skill" if in_plugin else "skill"


def classify(path: str, exists: Exists) -> tuple[Role, bool] | None:
    """The role, and whether the file is checked by default. None for a file that is no business of mindlint's."""
    if not is_markdown(path):
        if path.lower().endswith(".ps1"):
            return Role.SCRIPT, True
        return (Role.SETTINGS, True) if is_hook_settings(path) else None
    *folders, name = path.split("/")
    lower_name, skill = name.lower(), skill_folder(path, exists)
    loaded = name in INSTRUCTION_NAMES or harness_kind(path, exists) is not None
    for_agents = loaded or skill is not None or "prompts" in folders
    if skill:  # a skill may be about anything, so its own name says nothing
        del folders[skill.count("/")]
    kinds = {folder.lower() for folder in folders}
    is_memory = name == "MEMORY.md" or kinds & _MEMORY_FOLDERS or lower_name.startswith("handoff")
    is_memory = is_memory or lower_name == "session.md"
    if kinds & _TEMPLATE_FOLDERS:
        return Role.TEMPLATE, bool(for_agents or is_memory)
    if is_memory and not loaded:
        return Role.MEMORY, True
    if kinds & _ARCHIVE_FOLDERS or (not loaded and _is_record(lower_name, kinds, for_agents)):
        return Role.RECORD, for_agents
    return (Role.INSTRUCTION, True) if for_agents else (Role.DOC, False)


def _is_record(name: str, folders: set[str], for_agents: bool) -> bool:
    """Among agent files, `report-format.md` and `release-notes.md` say how to write one."""
    if folders & _RECORD_FOLDERS or re.search(_DATED, "/".join([*folders, name])) or name == "changelog.md":
        return True
    return not for_agents and re.search(f"{_CHANGELOG}|{_REPORT}", name) is not None
