"""Qwen Code."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, FrontMatter, Harness, Place, Scoping, any_value

_RULE = FrontMatter(
    "Qwen Code", any_value("paths description"), parser="lines", scoping=Scoping("paths", without_globs="always")
)

HARNESS = Harness(
    "qwen-code",
    "Qwen Code",
    checked="2026-12-26",
    sources=(
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/qwencode-paths.ts",
    ),
    signs=(".qwen", "QWEN.md"),
    places=(
        Place("QWEN.md", "instructions", nested=True),
        Place(".qwen/QWEN.local.md", "instructions"),
        Place(".qwen/rules/**/*.md", "rule", _RULE),
        Place(".qwen/commands/**/*.md", "command"),
        Place(".qwen/commands/**/*.toml", "command"),
        Place(".qwen/agents/**/*.md", "agent"),
        skills_in(".qwen/skills"),
    ),
    configs=(Config(".qwen/settings.json", "jsonc"), Config(".qwen/commands/**/*.toml", "toml")),
    project_variables=("QWEN_PROJECT_DIR",),
)
