import json

import pytest

FILES = {
    "CLAUDE.md": "Read @docs/style.md first.\n",
    "docs/style.md": "Be brief.\n",
    "api/CLAUDE.md": "The API.\n",
    ".claude/rules/api.md": '---\npaths:\n  - "api/**"\n---\nValidate all of the input.\n\n\n',
    ".claude/rules/web.md": '---\npaths:\n  - "web/**"\n---\n',
    "web/CLAUDE.md": "",
    "api/main.py": "",
}


def loaded(repo, harness, *path):
    (found,) = json.loads(repo.run("context", *path, "--harness", harness, "--format", "json").out)["harnesses"]
    return found["files"]


def order(repo, harness, *path):
    return [f"{file['when']} {file['path']}" for file in loaded(repo, harness, *path)]


def test_a_folder_stands_for_its_files_and_the_root_for_none(repo):
    assert order(repo.write(FILES), "claude-code", "api") == order(repo, "claude-code", "api/main.py")
    assert order(repo, "claude-code") == ["start CLAUDE.md", "start docs/style.md"]


def test_claude_code_falls_back_on_agents_md(repo):
    repo.write({"AGENTS.md": "@a.json\n", "a.json": "", "api/AGENTS.md": "", "api/CLAUDE.md": ""})
    assert order(repo, "claude-code", "api") == ["start AGENTS.md", "start a.json", "path api/CLAUDE.md"]
    assert order(repo.write({"CLAUDE.local.md": ""}), "claude-code") == ["start CLAUDE.local.md"]


def test_imports_stop_at_a_cycle_and_at_the_last_hop(repo):
    repo.write({"CLAUDE.md": "@1.md @1.md\n", **{f"{n}.md": f"@CLAUDE.md @{n + 1}.md\n" for n in range(1, 7)}})
    assert [file["path"] for file in loaded(repo, "claude-code")] == ["CLAUDE.md", "1.md", "2.md", "3.md", "4.md"]


def test_codex_takes_one_file_of_each_folder_until_its_limit(repo):
    config = 'project_doc_max_bytes = 12\nproject_doc_fallback_filenames = ["TEAM.md"]\n'
    files = {
        "AGENTS.md": "lost\n",
        "AGENTS.override.md": "12345\n",
        "a/TEAM.md": "1234\n1234\n",
        "a/b/AGENTS.md": "x\n",
    }
    found = loaded(repo.write({**files, "TEAM.md": "", ".codex/config.toml": config}), "codex", "a/b")
    assert [(file["path"], file["cut"] and file["cut"]["line"]) for file in found] == [
        ("AGENTS.override.md", None),
        ("a/TEAM.md", 2),
        ("a/b/AGENTS.md", 1),
    ]
    assert "line 2: Codex stops reading here, after 12 bytes" in repo.run("context", "a").out


@pytest.mark.parametrize(
    ("harness", "name", "always", "by_glob", "by_request"),
    [
        ("cursor", ".cursor/rules/{}.mdc", "alwaysApply: true", "globs: src/*.{c,h}", "description: x"),
        ("windsurf", ".devin/rules/{}.md", "trigger: always_on", "trigger: glob\nglobs: **/*.c", "trigger: manual"),
        ("kiro", ".kiro/steering/{}.md", "a: b", "inclusion: fileMatch\nfileMatchPattern: src/*", "inclusion: auto"),
    ],
)
def test_a_rule_loads_as_its_front_matter_says(repo, harness, name, always, by_glob, by_request):
    keys = {"a": by_glob, "b": always, "c": by_request}
    repo.write({"src/a.c": "", **{name.format(stem): f"---\n{text}\n---\n" for stem, text in keys.items()}})
    assert order(repo, harness, "src/a.c") == [f"start {name.format('b')}", f"path {name.format('a')}"]


def test_a_glob_of_copilot_starts_in_any_folder(repo):
    name = ".github/instructions/{}.instructions.md"
    globs = {"a": "*.c", "b": "**", "c": "*.h"}
    repo.write({"src/a.c": "", **{name.format(stem): f'---\napplyTo: "{glob}"\n---\n' for stem, glob in globs.items()}})
    assert order(repo, "copilot", "src/a.c") == [f"start {name.format('b')}", f"path {name.format('a')}"]


def test_settings_add_files_and_leave_files_out(repo):
    repo.write({**FILES, "opencode.json": '{"instructions": ["docs/*.md"]}'})
    repo.write({".claude/settings.json": '{"claudeMdExcludes": ["**/api/CLAUDE.md"]}'})
    assert order(repo, "opencode") == ["start CLAUDE.md", "start docs/style.md"]
    assert "path api/CLAUDE.md" not in order(repo, "claude-code", "api")


def test_a_file_with_two_names_loads_once(repo):
    assert order(repo.write({"AGENTS.md": "x\n"}).link("CLAUDE.md", "AGENTS.md"), "copilot") == ["start AGENTS.md"]


def test_wrong_arguments_and_no_harness(repo):
    repo.write({"a.py": ""})
    unknown, missing = repo.run("context", "--harness", "claud"), repo.run("context", "gone.py")
    assert (unknown.code, "claude-code, cline" in unknown.err) == (2, True)
    assert (missing.code, "gone.py does not exist" in missing.err) == (2, True)
    assert repo.run("context").out.startswith("No harness is in use here.")
