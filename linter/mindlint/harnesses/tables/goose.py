"""Goose."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Harness, Place

HARNESS = Harness(
    "goose",
    "Goose",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/goose-paths.ts",
    ),
    signs=(".goose", ".goosehints"),
    places=(
        Place("AGENTS.md", "instructions", nested=True),
        Place(".goosehints", "instructions", nested=True),
        Place(".goose/agents/**/*.md", "agent"),
        skills_in(".goose/skills"),
    ),
)
