"""The `.agents/` folder that several harnesses share, and skills wherever else they lie."""

from mindlint.harnesses.skills import SKILL_FILE, SPECIFICATION, skills_in
from mindlint.harnesses.table import Harness, Place

_PATHS = "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants"

HARNESS = Harness(
    "agents",
    "The shared .agents folder",
    checked="2026-12-26",
    sources=(f"{_PATHS}/agentsmd-paths.ts", f"{_PATHS}/antigravity-paths.ts", f"{_PATHS}/amp-paths.ts"),
    signs=(".agents/rules",),
    places=(
        Place("AGENTS.md", "instructions", nested=True),
        Place(".agents/rules/**/*.md", "rule"),
        *(Place(f".agents/{folder}/**/*.md", "command") for folder in ("commands", "workflows")),
        *(Place(f".agents/{folder}/**/*.md", "agent") for folder in ("agents", "subagents")),
        Place(".agents/checks/**/*.md", "prompt"),
        skills_in(".agents/skills"),
        Place(SKILL_FILE, "skill", SPECIFICATION),
    ),
)
