"""Kiro."""

from mindlint.harnesses.hook_events import BLOCK, COMMON_MOMENTS, EXIT_2, HookEvents, WritingTool
from mindlint.harnesses.skills import skills_in
from mindlint.harnesses.table import Config, FrontMatter, Harness, Imports, Key, Place, Scoping, any_value

_STEERING = FrontMatter(
    "Kiro",
    {
        **any_value("fileMatchPattern name description"),
        "inclusion": Key(choices=("always", "fileMatch", "manual", "auto"), is_enforced=False),
    },
    foreign=(("globs", "fileMatchPattern"), ("paths", "fileMatchPattern"), ("applyTo", "fileMatchPattern")),
    if_broken="Kiro cannot tell when to include it",
    if_unquoted="Kiro may not be able to tell when to include it",
    scoping=Scoping(
        "fileMatchPattern",
        mode="inclusion",
        modes=(("fileMatch", "globs"), ("manual", "request"), ("auto", "request")),
        default="always",
    ),
)

# CLI 2 names its events in camel case, and has one tool with several commands. What a hook prints after a write
# does not reach the agent.
_WRITE = ("fs_write", "write")
_HOOKS = HookEvents(
    COMMON_MOMENTS | {"agentSpawn": "start", "preToolUse": "before", "stop": "stop"},
    tools=(
        WritingTool(_WRITE, path="path", content="text"),
        WritingTool(("fs_append",), path="path", new="text"),
        WritingTool((*_WRITE, "str_replace"), path="path", old="oldStr", new="newStr", every="replace_all"),
        *(WritingTool(_WRITE, "create", path="path", content=argument) for argument in ("file_text", "content")),
        WritingTool(_WRITE, "str_replace", path="path", old="old_str", new="new_str"),
        *(WritingTool(_WRITE, name, path="path", new="new_str", line="insert_line") for name in ("insert", "append")),
    ),
    answers={"before": EXIT_2, "stop": BLOCK},
    any_failure_denies=True,
)

HARNESS = Harness(
    "kiro",
    "Kiro",
    checked="2026-12-26",
    # Kiro's own pages, at https://kiro.dev/docs/steering/, were read through these.
    sources=(
        "https://github.com/stbenjam/skillsaw/blob/227ce750d04b93c17c1bd977c568732bcf24c04d/docs/kiro.md",
        "https://github.com/dyoshikawa/rulesync/blob/cfebcd751ddadb07fbcb6f657a8200e5803b4d1b/src/features/rules/kiro-rule.ts",
        "https://kiro.dev/docs/cli/hooks/",
    ),
    signs=(".kiro",),
    imports=Imports("#[[file:path]]", hops=1, start="project"),
    places=(
        Place("AGENTS.md", "instructions", nested=True),
        Place(".kiro/steering/*.md", "rule", _STEERING, imports=True),
        Place(".kiro/prompts/*.md", "command"),
        Place(".kiro/agents/**/*.md", "agent"),
        skills_in(".kiro/skills"),
    ),
    configs=(
        Config(".kiro/settings/mcp.json", "jsonc"),
        Config(".kiro/agents/*.json", "jsonc"),
        Config(".kiro/hooks/*.json", "jsonc"),
        Config(".kiro/hooks/*.kiro.hook", "jsonc", hooks="then"),
    ),
    hooks=_HOOKS,
)
