"""Each harness's own way with imports."""

import pytest

STYLE = {"docs/style.md": "", "Team Notes/a.md": ""}


@pytest.mark.parametrize(
    ("files", "severities"),
    [
        ({"CLAUDE.md": "@docs/style.md. And @Team\\ Notes/a.md\n"}, []),
        ({"GEMINI.md": "«@docs/style.md». And «@Team Notes/a.md»\n"}, ["error", "error"]),
        ({"AGENTS.md": "«@docs/gone.md»\n"}, ["warning"]),
        ({"CLAUDE.md": "Write plans in @./docs/plans/\n"}, []),
        ({".claude/CLAUDE.md": "«@.claude/rules/a.md»\n", ".claude/rules/a.md": "Be brief.\n"}, ["info"]),
        (
            {".claude/CLAUDE.md": "«@.claude/rules/a.md»\n", ".claude/rules/a.md": "---\npaths: docs/**\n---\n"},
            ["warning"],
        ),
        ({"AGENTS.md": "«@docs/gone.md»\n", ".claude/settings.json": "{}"}, ["error"]),
        ({"AGENTS.md": "@docs/gone.md\n", "CLAUDE.md": "Be brief.\n"}, []),
        ({"skills/a/AGENTS.md": "@docs/gone.md\n", "skills/a/SKILL.md": ""}, []),
        ({".claude/rules/a.md": "«@docs/gone.md» @../../docs/style.md\n"}, ["error"]),
        ({".cursor/rules/a.mdc": "@docs/style.md, @style.md and «@docs/gone.md»\n"}, ["warning"]),
        ({".github/copilot-instructions.md": "@../docs/style.md, @docs/style.md «@docs/gone.md»\n"}, ["warning"]),
        (
            {".kiro/steering/a.md": "#[[file:docs/style.md:1-2]] «#[[file:gone.yaml]]» `#[[file:a.md]]` @b.md\n"},
            ["error"],
        ),
        ({"web/.kiro/steering/a.md": "#[[file:app/[id].ts]] #[[file:<name>]]\n", "web/app/[id].ts": ""}, []),
        ({"TEAM.md": "«@gone.md»\n", ".gemini/settings.json": '{"context": {"fileName": ["TEAM.md"]}}'}, ["error"]),
    ],
)
def test_syntax(repo, files, severities):
    assert [found["severity"] for found in repo.expect("ref/import", STYLE | files).found] == severities


def test_claude_code_takes_a_backslash_and_no_quotes(repo):
    repo.expect("ref/import", {**STYLE, "CLAUDE.md": '«@Team Notes/a.md»\n\n«@"docs/style.md"» @"my friend"\n'})
    assert repo.check("--fix", "--unsafe-fixes").found == []
    assert (repo.root / "CLAUDE.md").read_text() == '@Team\\ Notes/a.md\n\n@docs/style.md @"my friend"\n'


def test_a_file_that_a_toml_command_injects_is_a_path(repo):
    command = ".gemini/commands/a.toml"
    repo.write({"docs/style.md": "x", command: 'prompt = """\nFollow @{docs/style.md}.\n"""\n'}).commit().remove("docs")
    repo.expect("ref/path", {command: 'prompt = """\nFollow @{«docs/style.md»}.\n"""\n'}, commit=True)


def test_a_toml_commands_prompt_is_checked_like_markdown(repo):
    command = 'description = "[a](no.md)"\nprompt = """\nSee «[b](gone.md)».\n\n!{echo {[c](no.md)}}\n"""\n'
    repo.expect(
        "ref/link", {".gemini/commands/a.toml": command, ".gemini/commands/b.toml": 'prompt = "«[b](gone.md)»"'}
    )


def test_an_import_follows_a_rename_and_a_slip_of_case(repo):
    repo.write({"CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Be brief.\n", "docs/api.md": ""}).commit()
    repo.move("docs/style.md", "docs/prose.md").write({"CLAUDE.md": "@docs/style.md\n@docs/API.md\n"}).commit()
    assert repo.check("--fix").found == []
    assert repo.read("CLAUDE.md") == "@docs/prose.md\n@docs/api.md\n"
