"""GitHub Copilot, in VS Code and as Copilot CLI."""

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
    scoping=Scoping("applyTo"),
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

HARNESS = Harness(
    "copilot",
    "Copilot",
    checked="2026-12-26",
    sources=(
        "https://github.com/github/docs/blob/16e1b807677ca9ebc06465b36d5a58e67a01e929/content/copilot/how-tos/copilot-cli/customize-copilot/add-custom-instructions.md",
        "https://github.com/microsoft/vscode-docs/blob/022bf1ae4c34da3e93904b2bfc695ee11fad5ed1/docs/agent-customization/custom-instructions.md",
        "https://github.com/microsoft/vscode-docs/blob/001555694e04e8db1502d597f5e4cff23b24f4c9/docs/agents/reference/custom-agent-file-reference.md",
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
        Config(".github/plugin/plugin.json", "json"),
        Config(".github/plugin/marketplace.json", "json"),
        Config(".github/mcp.json", "json"),
        Config(".github/copilot/settings.json", "jsonc"),
        Config(".github/copilot/settings.local.json", "jsonc"),
        Config(".vscode/mcp.json", "jsonc"),
    ),
)
