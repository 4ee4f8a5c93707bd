"""Codex. It reads its skills from the shared `.agents/` folder too."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, Harness, Limit, Place, Setting

_CONFIG = (".codex/config.toml",)
_CHAIN = (Limit(32 * 1024, "bytes", "chain", setting=Setting(_CONFIG, "project_doc_max_bytes")),)

HARNESS = Harness(
    "codex",
    "Codex",
    checked="2026-12-26",
    sources=(
        "https://github.com/openai/codex/blob/03da65385cb8e339f7a795ae43b44489af0ef499/codex-rs/core/src/agents_md.rs",
        "https://github.com/openai/codex/blob/12d34f8a5240693eaad169e665729cfaeb9e9069/codex-rs/skills/src/parser.rs",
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
        Config(".codex/config.toml", "toml"),
        Config(".codex/agents/*.toml", "toml"),
        Config(".codex/hooks.json", "json"),
        Config(".codex-plugin/plugin.json", "json"),
        Config(".agents/plugins/marketplace.json", "json"),
    ),
)
