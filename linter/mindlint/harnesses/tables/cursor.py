"""Cursor."""

from mindlint.harnesses.hook_events import Answer, HookEvents, WritingTool
from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, FrontMatter, Harness, Imports, Place, Scoping, any_value, plugin_configs

_RULE = FrontMatter(
    "Cursor",
    any_value("description globs alwaysApply"),
    foreign=(("paths", "globs"), ("applyTo", "globs")),
    parser="lines",
    scoping=Scoping("globs", mode="alwaysApply", modes=(("true", "always"),)),
)

_HOOKS = HookEvents(
    {"sessionStart": "start", "preToolUse": "before", "postToolUse": "after", "stop": "stop"},
    # The docs name the tool, but not its arguments.
    tools=(
        WritingTool(("Write",), path="file_path", content="content"),
        WritingTool(("Write",), path="path", content="contents"),
        *(
            WritingTool(("Write", "StrReplace"), path=path, old="old_string", new="new_string", every="replace_all")
            for path in ("file_path", "path")
        ),
    ),
    answers={
        "before": Answer('{"permission": "deny", "user_message": TEXT, "agent_message": TEXT}', exit_code=2),
        "after": Answer('{"additional_context": TEXT}'),
        "stop": Answer('{"followup_message": TEXT}'),
    },
    signs=("cursor_version", "conversation_id", "workspace_roots"),
    renamed=(("conversation_id", "session_id"), ("workspace_roots", "cwd"), ("loop_count", "stop_hook_active")),
)

HARNESS = Harness(
    "cursor",
    "Cursor",
    checked="2026-12-26",
    sources=(
        "https://cursor.com/docs/rules",
        "https://cursor.com/docs/hooks",
        "https://cursor.com/docs/reference/third-party-hooks",
    ),
    signs=(".cursor", ".cursorrules", ".cursor-plugin"),
    imports=Imports("@path", hops=1, start="undocumented"),
    places=(
        Place(".cursorrules", "instructions"),
        Place("AGENTS.md", "instructions", nested=True),
        Place(".cursor/rules/**/*.mdc", "rule", _RULE, nested=True, imports=True),
        Place(".cursor/commands/**/*.md", "command"),
        Place(".cursor/agents/**/*.md", "agent"),
        Place(".cursor/BUGBOT.md", "prompt"),
        skills_in(".cursor/skills"),
    ),
    configs=(
        # Whether the first two may hold comments is not documented.
        Config(".cursor/hooks.json", "jsonc"),
        Config(".cursor/mcp.json", "jsonc"),
        *plugin_configs(".cursor-plugin", "rules"),
    ),
    hooks=_HOOKS,
    project_variables=("CURSOR_PROJECT_DIR", "workspaceFolder"),
    plugin_variables=("CURSOR_PLUGIN_ROOT",),
)
