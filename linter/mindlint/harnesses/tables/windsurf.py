"""Windsurf, which is now Devin Desktop and prefers `.devin/`."""

from mindlint.harnesses.hook_events import EXIT_2, HookEvents, WritingTool
from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, FrontMatter, Harness, Key, Limit, Place, Scoping, any_value

_FOLDERS = (".devin", ".windsurf")
_EACH_FILE = (Limit(12_000, "characters", "body", "unstated"),)

_RULE = FrontMatter(
    "Windsurf",
    {**any_value("description globs"), "trigger": Key(choices=("always_on", "glob", "model_decision", "manual"))},
    foreign=(("paths", "globs"), ("applyTo", "globs")),
    parser="lines",
    scoping=Scoping("globs", mode="trigger", modes=(("always_on", "always"), ("glob", "globs")), default="request"),
)

# A hook answers only by its exit code and stderr, and none can hold the agent back at a stop.
_HOOKS = HookEvents(
    {"pre_write_code": "before", "post_write_code": "after"},
    tools=(WritingTool(("",), path="file_path", old="old_string", new="new_string", edits="edits"),),
    answers={"before": EXIT_2, "after": EXIT_2},
    signs=("agent_action_name",),
    renamed=(("agent_action_name", "hook_event_name"), ("tool_info", "tool_input")),
)

HARNESS = Harness(
    "windsurf",
    "Windsurf",
    checked="2026-12-26",
    sources=(
        "https://docs.windsurf.com/zh/windsurf/cascade/memories.md",
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/features/rules/devin-rule.ts",
        "https://docs.windsurf.com/windsurf/cascade/hooks.md",
    ),
    signs=(*_FOLDERS, ".windsurfrules"),
    places=(
        Place(".windsurfrules", "instructions"),
        Place("AGENTS.md", "instructions", nested=True),
        *(Place(f"{folder}/rules/**/*.md", "rule", _RULE, nested=True, limits=_EACH_FILE) for folder in _FOLDERS),
        *(Place(f"{folder}/workflows/**/*.md", "command") for folder in _FOLDERS),
        *(skills_in(f"{folder}/skills") for folder in _FOLDERS),
    ),
    configs=tuple(Config(f"{folder}/hooks.json", "jsonc") for folder in _FOLDERS),
    hooks=_HOOKS,
)
