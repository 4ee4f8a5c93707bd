"""Kilo Code."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, Harness, Place

HARNESS = Harness(
    "kilo",
    "Kilo Code",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/kilo-paths.ts",
    ),
    signs=(".kilo", ".kilocode", "kilo.json", "kilo.jsonc"),
    places=(
        Place("AGENTS.md", "instructions"),
        Place(".kilo/rules/**/*.md", "rule"),
        Place(".kilocode/rules/**/*.md", "rule"),
        Place(".kilo/commands/**/*.md", "command"),
        Place(".kilocode/workflows/**/*.md", "command"),
        Place(".kilo/agents/**/*.md", "agent"),
        skills_in(".kilo/skills"),
    ),
    configs=(
        Config("kilo.json", "jsonc"),
        Config("kilo.jsonc", "jsonc"),
        Config(".kilocode/mcp.json", "jsonc"),
    ),
)
