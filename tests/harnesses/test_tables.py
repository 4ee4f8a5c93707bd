"""What every table must hold to, and how a path finds its place."""

import re
from datetime import date

import pytest

from mindlint.harnesses.registry import configs_of, editor_patterns, harnesses, places_of
from mindlint.scope.roles import Role, classify
from mindlint.system.paths import holds_markdown

TABLES = list(harnesses().values())


def path_for(glob):
    return glob.replace("**/", "deep/").replace("*", "x")


@pytest.mark.parametrize("harness", TABLES, ids=lambda harness: harness.name)
def test_each_row_brings_its_files_into_scope(harness):
    assert harness.sources
    assert date.fromisoformat(harness.checked).year >= 2026
    for row in (*harness.places, *harness.configs):
        assert re.fullmatch(r"(?:\*\*/)?[^*/]+|[^*/]+/(?:[^*/]*\*?/)*(?:\*\*/)?\*?[^*/]+", row.glob)
        path, exists = f"app/{path_for(row.glob)}", {f"app/{sign}" for sign in row.beside}.__contains__
        is_place = row in harness.places
        assert (harness, row, "app") in (places_of if is_place else configs_of)(path, exists) or row.glob == "SKILL.md"
        found = classify(path, exists)
        assert found.by_default, path
        assert holds_markdown(path) == (found.role != Role.SETTINGS), path


@pytest.mark.parametrize("harness", TABLES, ids=lambda harness: harness.name)
def test_each_table_agrees_with_itself(harness):
    for place in harness.places:
        assert harness.imports or not place.imports
        if schema := place.front_matter:
            assert {meant for _, meant in schema.foreign} <= schema.keys.keys()
            if schema.scoping:
                assert {schema.scoping.globs, schema.scoping.mode} <= {"", *schema.keys}


@pytest.mark.parametrize(
    ("path", "first"),
    [
        ("skills/a/SKILL.md", ("claude-code", "")),
        ("tool/agents/deep/a.md", ("claude-code", "tool")),
        (".agents/skills/a/SKILL.md", ("agents", "")),
        (".other/skills/a/SKILL.md", ("agents", ".other/skills/a")),
        ("web/.cursor/rules/ui/a.mdc", ("cursor", "web")),
        ("web/agents/a.md", None),
        (".cursor/rules/a.md", None),
        (".kiro/steering/deep/a.md", None),
        ("USER.md", None),
    ],
)
def test_the_most_specific_place_comes_first(path, first):
    found = places_of(path, {".claude-plugin", "tool/.claude-plugin"}.__contains__)
    assert next(((match.harness.name, match.base) for match in found), None) == first


def test_editors_get_all_but_plain_markdown():
    assert {"**/*.mdc", "**/.cursorrules", "**/.mcp.json", "**/.gemini/commands/**/*.toml"} <= set(editor_patterns())
    assert not any(pattern.endswith(".md") for pattern in editor_patterns())
