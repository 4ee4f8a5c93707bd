"""Factory."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, Harness, Place

HARNESS = Harness(
    "factory",
    "Factory",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/factorydroid-paths.ts",
    ),
    signs=(".factory",),
    places=(
        Place("AGENTS.md", "instructions", nested=True),
        Place(".factory/commands/**/*.md", "command"),
        Place(".factory/droids/**/*.md", "agent"),
        skills_in(".factory/skills"),
    ),
    configs=(
        Config(".factory/settings.json", "jsonc"),
        Config(".factory/mcp.json", "jsonc"),
        Config(".factory/hooks.json", "jsonc"),
    ),
    project_variables=("FACTORY_PROJECT_DIR",),
)
