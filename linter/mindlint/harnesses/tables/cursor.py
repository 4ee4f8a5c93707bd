"""Cursor."""

from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, FrontMatter, Harness, Imports, Place, Scoping, any_value

_RULE = FrontMatter(
    "Cursor",
    any_value("description globs alwaysApply"),
    foreign=(("paths", "globs"), ("applyTo", "globs")),
    parser="lines",
    scoping=Scoping("globs", mode="alwaysApply", modes=(("true", "always"),)),
)

HARNESS = Harness(
    "cursor",
    "Cursor",
    checked="2026-12-26",
    sources=("https://cursor.com/docs/rules",),
    signs=(".cursor", ".cursorrules", ".cursor-plugin"),
    imports=Imports("@path", hops=1, start="undocumented"),
    places=(
        Place(".cursorrules", "instructions"),
        Place("AGENTS.md", "instructions", nested=True),
        Place(".cursor/rules/**/*.mdc", "rule", _RULE, nested=True, imports=True),
        Place(".cursor/commands/**/*.md", "command"),
        Place(".cursor/agents/**/*.md", "agent"),
        Place(".cursor/BUGBOT.md", "prompt"),
        skills_in(".cursor/skills"),
    ),
    configs=(
        # Whether the first two may hold comments is not documented.
        Config(".cursor/hooks.json", "jsonc"),
        Config(".cursor/mcp.json", "jsonc"),
        Config(".cursor-plugin/plugin.json", "json"),
        Config(".cursor-plugin/marketplace.json", "json"),
    ),
)
