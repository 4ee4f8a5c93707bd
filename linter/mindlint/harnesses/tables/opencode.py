"""OpenCode. Each of its folders may be named in the singular too."""

from mindlint.harnesses.hook_events import EXIT_2, HookEvents, WritingTool
from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import BOOLEAN, Config, FrontMatter, Harness, Key, Place, Setting, Substitution, any_value

_CONFIGS = ("opencode.jsonc", "opencode.json", ".opencode/opencode.jsonc", ".opencode/opencode.json")
_SOURCE = "https://github.com/anomalyco/opencode/blob"

_AGENT = FrontMatter(
    "OpenCode",
    {
        **any_value("name description model variant temperature top_p prompt options color steps maxSteps permission"),
        "mode": Key(choices=("subagent", "primary", "all")),
        "tools": Key(shape="mapping", advice="write `name: true` or `name: false` for each tool, or use `permission`"),
        "disable": BOOLEAN,
        "hidden": BOOLEAN,
    },
    parser="lenient",
)

# OpenCode has no hook commands. The plugin in editors/opencode sends these events, and passes the answers on.
_EDIT = WritingTool(("edit",), path="filePath", old="oldString", new="newString", every="replaceAll")
_HOOKS = HookEvents(
    {
        "session.created": "start",
        "tool.execute.before": "before",
        "tool.execute.after": "after",
        "session.idle": "stop",
    },
    tools=(
        WritingTool(("write",), path="filePath", content="content"),
        _EDIT,
        _EDIT._replace(names=("multiedit",), edits="edits"),
        WritingTool(("apply_patch", "patch"), patch="patchText"),
    ),
    answers={"before": EXIT_2, "after": EXIT_2, "stop": EXIT_2},
)

HARNESS = Harness(
    "opencode",
    "OpenCode",
    checked="2026-12-26",
    sources=(
        f"{_SOURCE}/077d4b84e1822048420d7e3a35af4e7b4f8d65b6/packages/web/src/content/docs/rules.mdx",
        f"{_SOURCE}/05988800fed707288be1e07770c92e0b89f76d8a/packages/opencode/src/config/agent.ts",
        f"{_SOURCE}/0afb46a64a08992b4058e54b2c012d9ede55c631/packages/core/src/v1/config/agent.ts",
        "https://github.com/anomalyco/opencode/blob/006a254f3ad41a6962d7407c35992c0bd086dcc6/packages/web/src/content/docs/plugins.mdx",
        "https://github.com/anomalyco/opencode/blob/02bae89dbf68e860a1a66b6a03308a0a7fbc1a4b/packages/web/src/content/docs/commands.mdx",
    ),
    signs=(".opencode", "opencode.json", "opencode.jsonc"),
    more_files=Setting(_CONFIGS, "instructions"),
    places=(
        Place("AGENTS.md", "instructions", nested=True),
        Place("CLAUDE.md", "instructions", nested=True, unless=("AGENTS.md",), unless_above=True),
        *(Place(f".opencode/{folder}/**/*.md", "agent", _AGENT) for folder in ("agents", "agent")),
        *(Place(f".opencode/{folder}/**/*.md", "command") for folder in ("commands", "command")),
        *(skills_in(f".opencode/{folder}") for folder in ("skills", "skill")),
    ),
    configs=tuple(Config(name, "jsonc", servers=("mcp",)) for name in ("opencode.json", "opencode.jsonc")),
    hooks=_HOOKS,
    substitution=Substitution(("command",), has_escape=False, runs_after_space_only=False),
)
