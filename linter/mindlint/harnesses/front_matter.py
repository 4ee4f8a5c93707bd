"""What each harness accepts in front matter: one table each, with the date on which it was checked."""

from typing import NamedTuple


class Key(NamedTuple):
    required: bool = False
    shape: str = "any"  # "text", "boolean", "mapping" or "any"
    choices: tuple[str, ...] = ()
    usual: tuple[str, ...] = ()  # other values are fine, but for a slip of one of these
    longest: int | None = None
    forbidden: str | None = None  # a pattern that the value must not hold
    advice: str = ""


class Harness(NamedTuple):
    name: str
    checked: str
    keys: dict[str, Key]
    # Another harness's word for one of these keys.
    foreign: dict[str, str]
    # "yaml"; "lenient", which forgives an unquoted `: ` or `[a] [b]`; or "lines", which is not YAML at all.
    parser: str = "yaml"
    if_broken: str = "the file is not loaded"
    trips_on_bom: bool = False
    strict_with_crlf: bool = False


def _any(names: str) -> dict[str, Key]:
    return dict.fromkeys(names.split(), Key())


_BOOLEAN = Key(shape="boolean")
_EFFORT = Key(choices=("low", "medium", "high", "xhigh", "max"))
_MODEL = Key(usual=("sonnet", "opus", "haiku", "fable", "inherit"))
_DESCRIPTION = Key(required=True, shape="text")

_CLAUDE_AGENT_KEYS = {
    **_any("tools disallowedTools maxTurns skills mcpServers hooks initialPrompt color"),
    "model": _MODEL,
    "name": Key(True, "text", forbidden=r":|^-", advice="a name has no `:` and no leading `-`"),
    "description": _DESCRIPTION,
    "permissionMode": Key(choices=("default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan")),
    "effort": _EFFORT,
    "memory": Key(choices=("user", "project", "local")),
    "isolation": Key(choices=("worktree",)),
    "background": _BOOLEAN,
}
_CLAUDE_AGENT_FOREIGN = {"allowed-tools": "tools", "allowedTools": "tools", "disallowed-tools": "disallowedTools"}
_CLAUDE_SKILL_KEYS = {
    **_any("name description when_to_use allowed-tools disallowed-tools arguments paths"),
    "model": _MODEL,
    **_any("argument-hint agent hooks license compatibility metadata"),
    "disable-model-invocation": _BOOLEAN,
    "user-invocable": _BOOLEAN,
    "background": _BOOLEAN,
    "effort": _EFFORT,
    "context": Key(choices=("fork",)),
    "shell": Key(choices=("bash", "powershell")),
}
_CLAUDE_SKILL = Harness(
    "Claude Code",
    "2026-08",
    _CLAUDE_SKILL_KEYS,
    {"tools": "allowed-tools"},
    "lenient",
    if_broken="it loads with no description or settings",
    trips_on_bom=True,
)

HARNESSES = {
    "claude-agent": Harness(
        "Claude Code",
        "2026-08",
        _CLAUDE_AGENT_KEYS,
        _CLAUDE_AGENT_FOREIGN,
        "lenient",
        trips_on_bom=True,
        strict_with_crlf=True,
    ),
    "plugin-agent": Harness(
        "Claude Code",
        "2026-08",
        {**_CLAUDE_AGENT_KEYS, **_any("name description permissionMode")},
        _CLAUDE_AGENT_FOREIGN,
        "lenient",
        if_broken="it loads under its file name, with no description or settings",
        trips_on_bom=True,
    ),
    "claude-command": _CLAUDE_SKILL,
    "claude-skill": _CLAUDE_SKILL,
    "claude-rule": Harness(
        "Claude Code",
        "2026-08",
        _any("paths description"),
        {"globs": "paths", "applyTo": "paths"},
        "lenient",
        if_broken="the rule loads in every session",
    ),
    "skill": Harness(
        "the Agent Skills specification",
        "2026-08",
        {
            **dict.fromkeys(_CLAUDE_SKILL_KEYS, Key()),
            "name": Key(
                True,
                "text",
                longest=64,
                forbidden=r"[A-Z]|[^\w\u0300-\u036f-]|_|^-|-$|--",
                advice="a name is lower-case letters and digits, with single hyphens between them",
            ),
            "description": Key(True, "text", longest=1024),
            "compatibility": Key(longest=500),
            "metadata": Key(shape="mapping"),
        },
        {},
        if_broken="Codex and other strict readers skip the skill",
        trips_on_bom=True,
    ),
    "cursor-rule": Harness(
        "Cursor", "2026-08", _any("description globs alwaysApply"), {"paths": "globs", "applyTo": "globs"}, "lines"
    ),
    "copilot-instructions": Harness(
        "Copilot",
        "2026-08",
        {
            **_any("name description applyTo"),
            "excludeAgent": Key(choices=("code-review", "cloud-agent", "coding-agent")),
        },
        {"globs": "applyTo", "paths": "applyTo"},
    ),
    "copilot-prompt": Harness(
        "Copilot",
        "2026-08",
        _any("description name argument-hint model tools agent mode"),
        {"allowed-tools": "tools"},
    ),
    "copilot-agent": Harness(
        "Copilot",
        "2026-08",
        {
            **_any("name tools model mcp-servers metadata infer argument-hint advancedOptions agents handoffs hooks"),
            **_any(
                "skills reasoning-effort deferred-tool-loading strict-tools-list include-custom-instructions github"
            ),
            "description": _DESCRIPTION,
            "target": Key(choices=("vscode", "github-copilot")),
            "disable-model-invocation": _BOOLEAN,
            "user-invocable": _BOOLEAN,
            "model-policy": Key(choices=("preferred", "required")),
        },
        {"allowed-tools": "tools"},
    ),
    "windsurf-rule": Harness(
        "Windsurf",
        "2026-08",
        {**_any("description globs"), "trigger": Key(choices=("always_on", "glob", "model_decision", "manual"))},
        {"paths": "globs", "applyTo": "globs"},
        "lines",
    ),
}

# Where a harness stops reading.
MEMORY_INDEX_LINES = 200
MEMORY_INDEX_BYTES = 25_600  # "25KB" may mean 25,000; the larger figure raises no false alarm
AGENTS_CHAIN_BYTES = 32 * 1024
CLAUDE_MD_BYTES = 4 * 1024 * 1024
BODY_CHARACTERS = {"copilot-agent": 30_000, "windsurf-rule": 12_000}
