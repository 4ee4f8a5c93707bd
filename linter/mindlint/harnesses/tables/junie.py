"""Junie."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, Harness, Place

HARNESS = Harness(
    "junie",
    "Junie",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/junie-paths.ts",
    ),
    signs=(".junie",),
    places=(
        Place(".junie/AGENTS.md", "instructions"),
        Place("AGENTS.md", "instructions", unless=(".junie/AGENTS.md",)),
        Place(".junie/guidelines.md", "instructions", unless=(".junie/AGENTS.md", "AGENTS.md")),
        Place(".junie/commands/**/*.md", "command"),
        Place(".junie/agents/**/*.md", "agent"),
        skills_in(".junie/skills"),
    ),
    configs=(
        Config(".junie/mcp/mcp.json", "jsonc"),
        Config(".junie/config.json", "jsonc"),
    ),
)
