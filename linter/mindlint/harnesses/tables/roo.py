"""Roo Code."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, Harness, Place

HARNESS = Harness(
    "roo",
    "Roo Code",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/roo-paths.ts",
    ),
    signs=(".roo", ".roorules", ".roomodes"),
    places=(
        Place(".roo/rules/**/*.md", "rule"),
        Place(".roorules", "instructions", unless=(".roo/rules",)),
        Place("AGENTS.md", "instructions"),
        Place(".roo/rules-*/**/*.md", "prompt"),
        Place(".roo/commands/**/*.md", "command"),
        skills_in(".roo/skills"),
    ),
    configs=(Config(".roo/mcp.json", "jsonc"),),
)
