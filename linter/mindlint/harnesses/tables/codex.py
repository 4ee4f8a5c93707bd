"""Codex. It reads its skills from the shared `.agents/` folder too."""

from mindlint.harnesses.hook_events import ADD_CONTEXT, BLOCK, COMMON_MOMENTS, EXIT_2, HookEvents, WritingTool
from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import PLUGIN_PATHS, Config, Harness, Limit, Place, Setting

_CONFIG = (".codex/config.toml",)
_CHAIN = (Limit(32 * 1024, "bytes", "chain", setting=Setting(_CONFIG, "project_doc_max_bytes")),)

_HOOKS = HookEvents(
    COMMON_MOMENTS,
    tools=(WritingTool(("apply_patch",), patch="command"),),
    answers={"before": EXIT_2, "after": ADD_CONTEXT, "stop": BLOCK},
    signs=("turn_id",),
)

HARNESS = Harness(
    "codex",
    "Codex",
    checked="2026-12-26",
    sources=(
        "https://github.com/openai/codex/blob/03da65385cb8e339f7a795ae43b44489af0ef499/codex-rs/core/src/agents_md.rs",
        "https://github.com/openai/codex/blob/12d34f8a5240693eaad169e665729cfaeb9e9069/codex-rs/skills/src/parser.rs",
        "https://learn.chatgpt.com/docs/hooks",
    ),
    signs=(".codex", ".codex-plugin", "AGENTS.md", "AGENTS.override.md"),
    places=(
        Place("AGENTS.override.md", "instructions", nested=True, limits=_CHAIN),
        Place(
            "AGENTS.md",
            "instructions",
            nested=True,
            limits=_CHAIN,
            unless=("AGENTS.override.md",),
            fallback_names=Setting(_CONFIG, "project_doc_fallback_filenames"),
        ),
        skills_in(".codex/skills"),
        Place(".codex/prompts/*.md", "command"),
    ),
    configs=(
        Config(".codex/config.toml", "toml", servers=("mcp_servers",)),
        Config(".codex/agents/*.toml", "toml", servers=("mcp_servers",)),
        Config(".codex/hooks.json", "json"),
        Config(
            ".codex-plugin/plugin.json", "json", of="plugin", paths=(*PLUGIN_PATHS, "apps"), boilerplate=("skills",)
        ),
        Config(".agents/plugins/marketplace.json", "json", of="marketplace"),
    ),
    hooks=_HOOKS,
    plugin_variables=("PLUGIN_ROOT",),
)
