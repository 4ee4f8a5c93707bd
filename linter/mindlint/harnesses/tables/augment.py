"""Augment."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, FrontMatter, Harness, Place, Scoping, any_value

_RULE = FrontMatter(
    "Augment",
    any_value("type description"),
    parser="lines",
    scoping=Scoping("", mode="type", modes=(("manual", "request"), ("agent_requested", "request")), default="always"),
)

HARNESS = Harness(
    "augment",
    "Augment",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/augmentcode-paths.ts",
    ),
    signs=(".augment", ".augment-guidelines"),
    places=(
        Place("AGENTS.md", "instructions", nested=True),
        Place(".augment-guidelines", "instructions"),
        Place(".augment/rules/**/*.md", "rule", _RULE),
        Place(".augment/commands/**/*.md", "command"),
        Place(".augment/agents/**/*.md", "agent"),
        skills_in(".augment/skills"),
    ),
    configs=(
        Config(".augment/settings.json", "jsonc"),
        Config(".augment/settings.local.json", "jsonc"),
    ),
)
