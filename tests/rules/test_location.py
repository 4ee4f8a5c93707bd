import pytest

SKILL = "---\nname: ship\ndescription: Ships it.\n---\n"
MARKED = "«---»" + SKILL[3:]


@pytest.mark.parametrize(
    ("files", "severity"),
    [
        ({".claude/skills/ship/skill.md": MARKED}, "error"),
        ({"skills/ship/Skill.md": MARKED}, "error"),
        ({".claude/skills/ship.md": MARKED, ".claude/skills/README.md": SKILL}, "warning"),
        ({".agents/skills/ship/ship.md": MARKED}, "warning"),
        ({".claude/skills/ops/ship/SKILL.md": MARKED}, "warning"),
        ({".claude/skill/ship/SKILL.md": MARKED}, "warning"),
        ({".claude/command/ship.md": "«Ship.»\n"}, "warning"),
        ({".claude/skills/SKILL.md": MARKED}, "warning"),
        ({".cursor/ship.mdc": MARKED, ".github/commit.instructions.md": "Be brief.\n"}, "warning"),
        ({".github/ship.prompt.md": MARKED}, "warning"),
        ({".github/copilot_instructions.md": "«Be brief.»\n"}, "warning"),
        ({"p/.claude-plugin/commands/a.md": MARKED, "p/.claude-plugin/skills/ship/SKILL.md": SKILL}, "warning"),
        ({".claude-plugin/skills/ship/SKILL.md": MARKED}, "warning"),
        ({"claude.md": "«Be brief.»\n"}, "warning"),
        ({"copilot-instructions.md": "«Be brief.»\n"}, "warning"),
        ({".claude/skills/a/skill.md": MARKED, ".claude/skills/b/skill.md": SKILL}, "warning"),
    ],
)
def test_a_name_or_place_that_loads_nothing(repo, files, severity):
    (found,) = repo.expect("agent/location", files).found
    assert found["severity"] == severity


@pytest.mark.parametrize(
    "paths",
    [
        [".claude/skills/ship/SKILL.md", ".claude/skills/ship/notes.md", ".claude/skills/ship/parts/a/SKILL.md"],
        [".agents/skills/ops/ship/SKILL.md", ".opencode/skill/ship/SKILL.md", ".opencode/command/a.md"],
        [".pi/skills/ship.md", ".claude/skills/_disabled/ship/SKILL.md", "examples/skills/ship/skill.md"],
        ["docs/claude.md", "docs/agents.md", "docs/skill.md", "user.md"],
        [".github/copilot-instructions.md", "copilot-instructions.md"],
    ],
)
def test_look_alikes(repo, paths):
    repo.expect("agent/location", dict.fromkeys(paths, SKILL), "--all")


def test_a_link_or_an_import_loads_it_all_the_same(repo):
    repo.write({".claude/skills/ops/ship/SKILL.md": SKILL, ".claude/skills/tidy.md": SKILL})
    repo.link(".claude/skills/ship", "ops/ship").expect("agent/location", {"CLAUDE.md": "@.claude/skills/tidy.md\n"})


def test_a_manifest_may_name_its_own_folder(repo):
    manifest = {".claude-plugin/plugin.json": '{"commands": "./.claude-plugin/commands"}'}
    repo.expect("agent/location", {**manifest, ".claude-plugin/commands/a.md": SKILL, ".claude-plugin/README.md": ""})


def test_a_config_that_links_to_nothing(repo):
    repo.link(".mcp.json", "gone.json").link(".claude/settings.json", "../gone.json").link("data.json", "gone.json")
    found = [(one["path"], one["rule"]) for one in repo.commit().check().found]
    assert found == [(".claude/settings.json", "agent/location"), (".mcp.json", "agent/location")]


def test_a_symlink_whose_target_is_gone(repo):
    repo.write({".gitignore": "built/\n", "docs/agents.md": "Be brief.\n"}).link("CLAUDE.md", "docs/agents.md").commit()
    repo.git("mv", "docs/agents.md", "docs/guide.md")
    repo.link(".claude/skills/ship", "../../gone").link(".cursor/rules", "../gone").link(".codex", "gone")
    repo.link("AGENTS.md", "built/a.md").link("GEMINI.md", "../out.md").link(".cache/x", "gone").link("a.md", "gone")
    repo.link(".claude/rules", "../.cursor/rules")
    found = {one["path"]: one for one in repo.commit().check().found}
    assert list(found) == [".claude/skills/ship", ".codex", ".cursor/rules", "CLAUDE.md"]
    assert {one["rule"] for one in found.values()} == {"agent/location"}
    assert "docs/guide.md" in found["CLAUDE.md"]["help"]
    assert repo.run("check").code == 1
