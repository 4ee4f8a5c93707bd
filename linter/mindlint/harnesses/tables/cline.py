"""Cline."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import FrontMatter, Harness, Place, Scoping, any_value

_RULE = FrontMatter(
    "Cline",
    any_value("paths description"),
    if_broken="Cline cannot tell when to load it",
    if_unquoted="Cline may not be able to tell when to load it",
    scoping=Scoping("paths", without_globs="always"),
)

HARNESS = Harness(
    "cline",
    "Cline",
    checked="2026-12-26",
    sources=(
        "https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/customization/cline-rules.mdx",
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/constants/cline-paths.ts",
    ),
    signs=(".clinerules", ".cline"),
    places=(
        Place(".clinerules", "instructions"),
        Place(".clinerules/*.md", "rule", _RULE),
        *(Place(name, "instructions") for name in (".cursorrules", ".windsurfrules", "AGENTS.md")),
        Place(".clinerules/workflows/**/*.md", "command"),
        Place(".cline/agents/**/*.md", "agent"),
        *map(skills_in, (".cline/skills", ".clinerules/skills")),
    ),
)
