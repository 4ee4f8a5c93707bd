"""The Agent Skills specification, which most harnesses share: https://agentskills.io/specification."""

from mindlint.harnesses.table import FrontMatter, Key, Place, any_value

SKILL_FILE = "SKILL.md"

# Codex and Gemini CLI ask less than the specification does. What both of them load is not enforced.
SPECIFICATION = FrontMatter(
    "the Agent Skills specification",
    {
        **any_value("license allowed-tools"),
        "name": Key(
            required=True,
            shape="text",
            longest=64,
            forbidden=r"[A-Z]|[^\w\u0300-\u036f-]|_|^-|-$|--",
            advice="a name is lower-case letters and digits, with single hyphens between them",
            if_missing="Gemini CLI skips the skill, though Codex names it after its folder",
            is_enforced=False,
        ),
        "description": Key(required=True, shape="text", longest=1024, is_enforced=False),
        "compatibility": Key(longest=500, is_enforced=False),
        "metadata": Key(shape="mapping", is_enforced=False),
        # Not in the specification, but several harnesses read them.
        **any_value(
            "argument-hint disable-model-invocation user-invocable when_to_use paths model context agent hooks"
        ),
    },
    if_broken="Codex and other strict readers skip the skill",
    if_unquoted="the skill breaks the Agent Skills specification, and loads only where the reader repairs it",
    if_bom="Codex and Gemini CLI then see none",
)


def skills_in(folder: str) -> Place:
    return Place(f"{folder}/**/{SKILL_FILE}", "skill", SPECIFICATION)
