"""pi."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, Harness, Place

HARNESS = Harness(
    "pi",
    "pi",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/pi-paths.ts",
    ),
    signs=(".pi",),
    places=(
        Place(".pi/SYSTEM.md", "instructions"),
        Place(".pi/APPEND_SYSTEM.md", "instructions"),
        Place("AGENTS.override.md", "instructions", nested=True),
        Place("AGENTS.md", "instructions", nested=True, unless=("AGENTS.override.md",)),
        Place(".pi/prompts/**/*.md", "command"),
        skills_in(".pi/skills"),
        Place(".pi/skills/*.md", "prompt"),
    ),
    configs=(Config(".pi/settings.json", "jsonc"),),
)
