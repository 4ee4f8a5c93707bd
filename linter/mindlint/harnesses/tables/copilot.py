"""GitHub Copilot, in VS Code and as Copilot CLI."""

from mindlint.harnesses.hook_events import COMMON_MOMENTS, Answer, HookEvents, WritingTool
from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import (
    BOOLEAN,
    DESCRIPTION,
    Config,
    FrontMatter,
    Harness,
    Imports,
    Key,
    Limit,
    Place,
    Scoping,
    any_value,
    plugin_configs,
)

# VS Code has a YAML reader of its own, which takes `**/*.ts` as text.
_IF_UNQUOTED = "only a forgiving reader, such as that of VS Code, takes it"

_INSTRUCTIONS = FrontMatter(
    "Copilot",
    {
        **any_value("name description applyTo"),
        "excludeAgent": Key(choices=("code-review", "cloud-agent", "coding-agent")),
    },
    foreign=(("globs", "applyTo"), ("paths", "applyTo")),
    if_unquoted=_IF_UNQUOTED,
    scoping=Scoping("applyTo", floats=True),
)
_PROMPT = FrontMatter(
    "Copilot",
    any_value("description name argument-hint model tools agent mode"),
    foreign=(("allowed-tools", "tools"),),
    if_broken="its settings may be lost",
    if_unquoted=_IF_UNQUOTED,
)
_AGENT = FrontMatter(
    "Copilot",
    {
        **any_value("name tools model mcp-servers metadata infer argument-hint advancedOptions agents handoffs hooks"),
        **any_value(
            "skills reasoning-effort deferred-tool-loading strict-tools-list include-custom-instructions github"
        ),
        "description": DESCRIPTION._replace(
            if_missing="it breaks the Copilot schema, and only VS Code's local agent takes it",
            waived_by=("target", "vscode"),
        ),
        "target": Key(choices=("vscode", "github-copilot")),
        "disable-model-invocation": BOOLEAN,
        "user-invocable": BOOLEAN,
        "model-policy": Key(choices=("preferred", "required")),
    },
    foreign=(("allowed-tools", "tools"),),
    if_unquoted=_IF_UNQUOTED,
)

# The CLI gives a tool its own name or Claude Code's, as the hook's event is spelled, and always its own arguments.
_EDITORS = ("edit", "str_replace_editor", "Edit")
_REPLACE = WritingTool(("replace_string_in_file",), path="filePath", old="oldString", new="newString")
_HOOKS = HookEvents(
    COMMON_MOMENTS,
    tools=(
        WritingTool(("create", "Write"), path="path", content="file_text"),
        WritingTool(_EDITORS, path="path", old="old_str", new="new_str"),
        WritingTool(_EDITORS, "create", path="path", content="file_text"),
        WritingTool(_EDITORS, "insert", path="path", new="new_str", line="insert_line"),
        *(WritingTool(("apply_patch", "Edit"), patch=argument) for argument in ("input", "patch")),
        WritingTool(("create_file",), path="filePath", content="content"),
        _REPLACE,
        _REPLACE._replace(names=("multi_replace_string_in_file",), edits="replacements"),
    ),
    # The CLI reads an answer's top level, and VS Code its `hookSpecificOutput`. Their events look alike.
    answers={
        "before": Answer('{"permissionDecision": "deny", "permissionDecisionReason": TEXT}', exit_code=2),
        "after": Answer(
            '{"additionalContext": TEXT, '
            '"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": TEXT}}'
        ),
        "stop": Answer(
            '{"decision": "block", "reason": TEXT, '
            '"hookSpecificOutput": {"hookEventName": "Stop", "decision": "block", "reason": TEXT}}'
        ),
    },
    signs=("timestamp", "sessionId"),
    renamed=(("sessionId", "session_id"), ("toolName", "tool_name"), ("toolArgs", "tool_input")),
    unnamed=(("toolResult", "after"), ("toolName", "before"), ("stopReason", "stop"), ("source", "start")),
    any_failure_denies=True,
)

HARNESS = Harness(
    "copilot",
    "Copilot",
    checked="2026-12-26",
    sources=(
        "https://github.com/github/docs/blob/16e1b807677ca9ebc06465b36d5a58e67a01e929/content/copilot/how-tos/copilot-cli/customize-copilot/add-custom-instructions.md",
        "https://github.com/microsoft/vscode-docs/blob/022bf1ae4c34da3e93904b2bfc695ee11fad5ed1/docs/agent-customization/custom-instructions.md",
        "https://github.com/microsoft/vscode-docs/blob/001555694e04e8db1502d597f5e4cff23b24f4c9/docs/agents/reference/custom-agent-file-reference.md",
        "https://github.com/microsoft/vscode/blob/0067beedb067ef22c46192f76b50ba905fc06f61/src/vs/workbench/contrib/chat/common/promptSyntax/computeAutomaticInstructions.ts",
        "https://docs.github.com/en/copilot/reference/hooks-reference",
        "https://code.visualstudio.com/docs/agents/reference/hooks-reference",
    ),
    signs=(".github/copilot-instructions.md", ".github/instructions", ".github/prompts", ".github/agents"),
    # Copilot CLI alone follows them. It documents neither a depth nor the folder that a path starts from.
    imports=Imports("@path", hops=5, start="undocumented"),
    places=(
        Place(".github/copilot-instructions.md", "instructions", nested=True, imports=True),
        Place("AGENTS.md", "instructions", nested=True, imports=True, beside=(".github/copilot-instructions.md",)),
        *(Place(name, "instructions", nested=True) for name in ("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md")),
        Place("GEMINI.md", "instructions", nested=True),
        Place(".github/instructions/**/*.instructions.md", "rule", _INSTRUCTIONS),
        Place(".github/prompts/**/*.prompt.md", "command", _PROMPT),
        Place(".github/agents/**/*.md", "agent", _AGENT, limits=(Limit(30_000, "characters", "body", "unstated"),)),
        Place(".github/chatmodes/*.md", "agent", _AGENT._replace(keys=_AGENT.keys | any_value("description"))),
        skills_in(".github/skills"),
    ),
    configs=(
        Config(".github/hooks/*.json", "json"),
        *plugin_configs(".github/plugin"),
        Config(".github/mcp.json", "json"),
        Config(".github/copilot/settings.json", "jsonc"),
        Config(".github/copilot/settings.local.json", "jsonc"),
        Config(".vscode/mcp.json", "jsonc", servers=("servers",)),
    ),
    hooks=_HOOKS,
    project_variables=("workspaceFolder",),
)
