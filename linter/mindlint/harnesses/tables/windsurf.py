"""Windsurf, which is now Devin Desktop and prefers `.devin/`."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, FrontMatter, Harness, Key, Limit, Place, Scoping, any_value

_FOLDERS = (".devin", ".windsurf")
_EACH_FILE = (Limit(12_000, "characters", "body", "unstated"),)

_RULE = FrontMatter(
    "Windsurf",
    {**any_value("description globs"), "trigger": Key(choices=("always_on", "glob", "model_decision", "manual"))},
    foreign=(("paths", "globs"), ("applyTo", "globs")),
    parser="lines",
    scoping=Scoping("globs", mode="trigger", modes=(("always_on", "always"), ("glob", "globs")), default="request"),
)

HARNESS = Harness(
    "windsurf",
    "Windsurf",
    checked="2026-12-26",
    sources=(
        "https://docs.windsurf.com/zh/windsurf/cascade/memories.md",
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/features/rules/devin-rule.ts",
    ),
    signs=(*_FOLDERS, ".windsurfrules"),
    places=(
        Place(".windsurfrules", "instructions"),
        Place("AGENTS.md", "instructions", nested=True),
        *(Place(f"{folder}/rules/**/*.md", "rule", _RULE, nested=True, limits=_EACH_FILE) for folder in _FOLDERS),
        *(Place(f"{folder}/workflows/**/*.md", "command") for folder in _FOLDERS),
        *(skills_in(f"{folder}/skills") for folder in _FOLDERS),
    ),
    configs=(Config(".windsurf/hooks.json", "jsonc"),),
)
