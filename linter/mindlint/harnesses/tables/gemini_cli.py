"""Gemini CLI, and its extensions."""

from mindlint.harnesses.hook_events import BLOCK, EXIT_2, Answer, HookEvents, WritingTool
from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import DESCRIPTION, Config, FrontMatter, Harness, Imports, Key, Place, Setting, any_value

_EXTENSION = ("gemini-extension.json",)
_SOURCE = "https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2"

_AGENT = FrontMatter(
    "Gemini CLI",
    {
        **any_value("display_name tools mcp_servers model temperature max_turns timeout_mins auth"),
        **any_value("agent_card_url agent_card_json"),
        "kind": Key(choices=("local", "remote")),
        "name": Key(
            required=True,
            shape="text",
            forbidden=r"[^a-z0-9_-]",
            advice="a name is lower-case letters, digits, `-`, `_`",
        ),
        "description": DESCRIPTION._replace(waived_by=("kind", "remote")),
    },
    foreign=(("allowed-tools", "tools"),),
    if_bom="Gemini CLI then sees none",
)

_HOOKS = HookEvents(
    {"SessionStart": "start", "BeforeTool": "before", "AfterTool": "after", "AfterAgent": "stop"},
    tools=(
        WritingTool(("write_file",), path="file_path", content="content"),
        WritingTool(("replace",), path="file_path", old="old_string", new="new_string", every="allow_multiple"),
    ),
    answers={
        "before": EXIT_2,
        "after": Answer('{"hookSpecificOutput": {"hookEventName": "AfterTool", "additionalContext": TEXT}}'),
        "stop": BLOCK,
    },
)

HARNESS = Harness(
    "gemini-cli",
    "Gemini CLI",
    checked="2026-12-26",
    sources=(
        f"{_SOURCE}/docs/cli/gemini-md.md",
        f"{_SOURCE}/packages/core/src/utils/memoryImportProcessor.ts",
        f"{_SOURCE}/packages/core/src/agents/agentLoader.ts",
        f"{_SOURCE}/packages/core/src/skills/skillLoader.ts",
        "https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/hooks/reference.md",
    ),
    signs=(".gemini", "GEMINI.md", *_EXTENSION),
    imports=Imports("@path", hops=5),
    places=(
        Place(
            "GEMINI.md",
            "instructions",
            nested=True,
            imports=True,
            more_names=Setting((".gemini/settings.json",), "context.fileName"),
        ),
        Place(".gemini/commands/**/*.toml", "command"),
        Place("commands/**/*.toml", "command", beside=_EXTENSION),
        Place(".gemini/agents/*.md", "agent", _AGENT),
        skills_in(".gemini/skills")._replace(one_level=True),
    ),
    configs=(
        Config(".gemini/settings.json", "json-comments", trips_on_bom=True),
        Config("gemini-extension.json", "json", of="plugin", paths=("contextFileName",), trips_on_bom=True),
        Config("hooks/hooks.json", "json", beside=_EXTENSION, of="plugin"),
        Config(".gemini/commands/**/*.toml", "toml"),
        Config("commands/**/*.toml", "toml", beside=_EXTENSION),
    ),
    hooks=_HOOKS,
    project_variables=("GEMINI_PROJECT_DIR", "workspacePath"),
    plugin_variables=("extensionPath",),
)
