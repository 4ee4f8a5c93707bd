"""Claude Code, and its plugins."""

from mindlint.harnesses.hook_events import ADD_CONTEXT, BLOCK, COMMON_MOMENTS, EXIT_2, HookEvents, WritingTool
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
    Setting,
    Substitution,
    any_value,
    plugin_configs,
)

_PLUGIN = (".claude-plugin",)
_OWN_INSTRUCTIONS = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_SETTINGS = (".claude/settings.local.json", ".claude/settings.json")
_IF_BOM = "Claude Code before 2.1.239 then sees none"

_EFFORT = Key(choices=("low", "medium", "high", "xhigh", "max"), is_enforced=False)
_MODEL = Key(usual=("sonnet", "opus", "haiku", "fable", "inherit"))

_AGENT = FrontMatter(
    "Claude Code",
    {
        **any_value("tools disallowedTools maxTurns skills mcpServers hooks initialPrompt color omitClaudeMd"),
        "name": Key(required=True, shape="text", forbidden=r":|^-", advice="a name has no `:` and no leading `-`"),
        "description": DESCRIPTION,
        "model": _MODEL,
        "permissionMode": Key(
            choices=("default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan")
        ),
        "effort": _EFFORT,
        "memory": Key(choices=("user", "project", "local")),
        "isolation": Key(choices=("worktree",)),
        "background": BOOLEAN,
    },
    foreign=(("allowed-tools", "tools"), ("allowedTools", "tools"), ("disallowed-tools", "disallowedTools")),
    parser="lenient",
    if_bom=_IF_BOM,
    strict_with_crlf=True,
    has_unique_names=True,
)
_PLUGIN_AGENT = _AGENT._replace(
    keys=_AGENT.keys | any_value("name description permissionMode"),
    if_broken="it loads under its file name, with no description or settings",
    strict_with_crlf=False,
)
_SKILL = FrontMatter(
    "Claude Code",
    {
        **any_value("name description when_to_use allowed-tools disallowed-tools disallowedTools arguments paths"),
        **any_value("argument-hint agent hooks license compatibility metadata"),
        "model": _MODEL,
        "disable-model-invocation": BOOLEAN,
        "user-invocable": BOOLEAN,
        "background": BOOLEAN,
        "effort": _EFFORT,
        "context": Key(usual=("fork",)),
        "shell": Key(choices=("bash", "powershell"), is_enforced=False),
    },
    foreign=(("tools", "allowed-tools"),),
    parser="lenient",
    if_broken="it loads with no description or settings",
    if_bom=_IF_BOM,
    scoping=Scoping("paths"),
)
_RULE = FrontMatter(
    "Claude Code",
    any_value("paths description"),
    foreign=(("globs", "paths"), ("applyTo", "paths")),
    parser="lenient",
    if_broken="the rule loads in every session",
    scoping=Scoping("paths", without_globs="always"),
)
_OUTPUT_STYLE = FrontMatter(
    "Claude Code",
    {**any_value("name description"), "keep-coding-instructions": BOOLEAN, "force-for-plugin": BOOLEAN},
    parser="lenient",
    if_broken="it loads with no description or settings",
)

_WHOLE_FILE = (Limit(4 * 2**20, "bytes", past_it="skipped"),)
_LISTING = (Limit(1536, "characters", "description", setting=Setting(_SETTINGS, "skillListingMaxDescChars")),)
# "25KB" may mean 25,000. The larger figure raises no false alarm.
_MEMORY_INDEX = (Limit(200, "lines", "visible"), Limit(25 * 1024, "bytes", "visible"))

_EDIT = WritingTool(("Edit",), path="file_path", old="old_string", new="new_string", every="replace_all")
_HOOKS = HookEvents(
    COMMON_MOMENTS,
    tools=(
        WritingTool(("Write",), path="file_path", content="content"),
        _EDIT,
        _EDIT._replace(names=("MultiEdit",), edits="edits"),
    ),
    answers={"before": EXIT_2, "after": ADD_CONTEXT, "stop": BLOCK},
    unnamed=(("tool_name", "before"),),
)

HARNESS = Harness(
    "claude-code",
    "Claude Code",
    checked="2026-12-26",
    sources=(
        "https://code.claude.com/docs/en/memory",
        "https://code.claude.com/docs/en/skills",
        "https://code.claude.com/docs/en/sub-agents",
        "https://code.claude.com/docs/en/output-styles",
        "https://github.com/anthropics/claude-code/blob/07df966e931d709dc83e4ed04f13fa27e38f009b/mods/agents-md/README.md",
        "https://code.claude.com/docs/en/hooks",
        "https://code.claude.com/docs/en/plugins-reference",
        "https://code.claude.com/docs/en/plugin-marketplaces",
    ),
    signs=(".claude", ".claude-plugin", "CLAUDE.md", "CLAUDE.local.md"),
    imports=Imports("@path", hops=4, ends_at=".;!?)]\"'\uff09#", escapes_spaces=True),
    excluded_files=Setting(_SETTINGS, "claudeMdExcludes"),
    places=(
        *(
            Place(name, "instructions", nested=True, imports=True, limits=_WHOLE_FILE)
            for name in ("CLAUDE.md", ".claude/CLAUDE.md")
        ),
        *(
            Place(name, "instructions", nested=True, imports=True, unless=_OWN_INSTRUCTIONS, unless_above=True)
            for name in ("AGENTS.md", ".claude/AGENTS.md")
        ),
        Place(".claude/rules/**/*.md", "rule", _RULE, nested=True, imports=True),
        Place("CLAUDE.local.md", "instructions", nested=True, imports=True, limits=_WHOLE_FILE),
        Place(".claude/skills/**/SKILL.md", "skill", _SKILL, one_level=True, needs_own_folder=True, limits=_LISTING),
        Place(".claude/commands/**/*.md", "command", _SKILL, limits=_LISTING),
        Place(".claude/agents/**/*.md", "agent", _AGENT),
        Place(".claude/output-styles/*.md", "prompt", _OUTPUT_STYLE),
        Place("**/SKILL.md", "skill", _SKILL, limits=_LISTING, beside=_PLUGIN),
        Place("commands/**/*.md", "command", _SKILL, limits=_LISTING, beside=_PLUGIN),
        Place("agents/**/*.md", "agent", _PLUGIN_AGENT, beside=_PLUGIN),
        Place("output-styles/*.md", "prompt", _OUTPUT_STYLE, beside=_PLUGIN),
        # A marketplace's plugin needs no manifest of its own.
        Place("plugins/*/commands/**/*.md", "command", _SKILL, limits=_LISTING),
        Place("plugins/*/agents/**/*.md", "agent", _PLUGIN_AGENT),
        Place(".claude/agent-memory/*/MEMORY.md", "memory", limits=_MEMORY_INDEX),
        Place(".claude/agent-memory-local/*/MEMORY.md", "memory", limits=_MEMORY_INDEX),
        Place(".claude/projects/*/memory/MEMORY.md", "memory", limits=_MEMORY_INDEX),
        Place(".claude/projects/*/memory/**/*.md", "memory"),
        # The same, where the user's `.claude` folder is itself the root.
        Place("projects/*/memory/MEMORY.md", "memory", limits=_MEMORY_INDEX, beside=("settings.json",)),
        Place("projects/*/memory/**/*.md", "memory", beside=("settings.json",)),
    ),
    configs=(
        *(Config(name, "json") for name in _SETTINGS),
        Config(".mcp.json", "json", servers=("mcpServers", "")),
        *plugin_configs(".claude-plugin", "workflows", "outputStyles", "experimental.themes", "experimental.monitors"),
        Config("hooks/hooks.json", "json", of="plugin"),
        Config(".lsp.json", "json", beside=_PLUGIN, of="plugin", servers=("",)),
    ),
    hooks=_HOOKS,
    substitution=Substitution(("skill", "command"), has_escape=True, runs_after_space_only=True),
    project_variables=("CLAUDE_PROJECT_DIR",),
    plugin_variables=("CLAUDE_PLUGIN_ROOT",),
)
