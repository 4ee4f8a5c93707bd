import json

import pytest

SETTINGS = ".claude/settings.json"


def hooks(*commands, **more):
    entries = [{"type": "command", "command": command, **more} for command in commands]
    return json.dumps({"hooks": {"Stop": [{"hooks": entries}]}}, ensure_ascii=False)


@pytest.mark.parametrize(
    "command",
    [
        '"$CLAUDE_PROJECT_DIR"/«.claude/gone.sh» --strict',
        '"${CLAUDE_PROJECT_DIR:-.}/«tools/my gone.sh»"',
        "cd x && uv run python3 ${CLAUDE_PROJECT_DIR}/«tools/gone.py»",
        "bash -c '.claude/guard.sh --flag && «.claude/gone.sh» x'",
        "[ -f .env ] && uv run --with pyyaml «.claude/gone.py»",
        "DEBUG=1 env A=b node «tools/gone.js» other/output.js",
        "./«gone.sh»",
        "powershell -ExecutionPolicy Bypass -File «.claude/gone.ps1»",
        'python3 "$(git rev-parse --show-toplevel)/«tools/gone.py»"',
        "cd $(git rev-parse --show-toplevel) && pnpm tsx «tools/gone.ts»",
        "cd $CLAUDE_PROJECT_DIR/web && «.claude/guard.sh»",
        "cd web; sh «tools/gone.sh»",
        "uv run --directory web «gone.py»",
        "timeout 5 ./«gone.sh»",
        "bash «tools/gone» a/b",
        # Look-alikes.
        "node tools/gone ; bash -c 'ls a/b' ; timeout 5 make",
        "cd $CLAUDE_PROJECT_DIR/web && ./here.sh && uv run --directory .. .claude/guard.sh",
        "(cd web && ./here.sh); .claude/guard.sh",
        'cd "$HOME" && ./gone.sh',
        ".claude/guard.sh .claude/state.json >> .claude/log.txt",
        "[ -f .claude/gone.sh ] && .claude/gone.sh",
        "curl -s example.com > made.sh && sh made.sh",
        "npx prettier --check . ; ~/.claude/gone.sh ; $CLAUDE_PROJECT_DIR/node_modules/.bin/x ; $OTHER/gone.sh",
        "npx chart.js ; grep -q src/gone.py ; python -m pytest tests/gone.py ; node dist/built.js",
        "${CLAUDE_PLUGIN_ROOT}/gone.sh",
    ],
)
def test_commands(repo, command):
    others = {".claude/guard.sh": "", "web/here.sh": "", ".gitignore": "dist/\n"}
    repo.expect("ref/hook", {SETTINGS: hooks(command), **others})


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (SETTINGS, hooks("node", args=["${CLAUDE_PROJECT_DIR}/«a b.js»", "--fix"])),
        (SETTINGS, hooks("sh «gone.sh»")[:-1] + ",}"),
        (".gemini/settings.json", "// hooks\n" + hooks("$GEMINI_PROJECT_DIR/«gone.sh»")),
        (".cursor/hooks.json", '{"hooks": {"stop": [{"command": "«.cursor/gone.sh»"}]}}'),
        (".devin/hooks.json", '{"hooks": {"pre_write_code": [{"command": "python3 «gone.py»"}]}}'),
        (".github/hooks/a.json", '{"hooks": {"agentStop": [{"bash": "./«a.sh»", "powershell": "./«a.ps1»"}]}}'),
        (".github/hooks/a.json", '{"hooks": {"agentStop": [{"bash": "./here.sh", "cwd": "web"}]}}'),
        (".codex/config.toml", "[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = 'sh «.codex/gone.sh»'\n"),
        (".kiro/hooks/a.json", '{"hooks": [{"action": {"type": "command", "command": "sh «gone.sh»"}}]}'),
        (".kiro/hooks/a.json", '{"hooks": [{"enabled": false, "action": {"command": "sh gone.sh"}}]}'),
        (".kiro/hooks/a.kiro.hook", '{"then": {"type": "runCommand", "command": "sh «gone.sh»"}}'),
        ("web/.claude-plugin/plugin.json", hooks("${CLAUDE_PLUGIN_ROOT}/«gone.sh»", "${CLAUDE_PLUGIN_ROOT}/here.sh")),
        ("web/hooks/hooks.json", hooks("$PLUGIN_ROOT/«gone.sh»", "$CLAUDE_PROJECT_DIR/theirs.sh", "./theirs.sh")),
        (
            ".claude-plugin/marketplace.json",
            '{"plugins": [{"source": "./web", ' + hooks("${CLAUDE_PLUGIN_ROOT}/«gone.sh»")[1:] + "]}",
        ),
        (
            ".claude/skills/a/SKILL.md",
            "---\nargument-hint: [a] [b]\nhooks:\n  Stop:\n    - hooks:\n        - command: ./«gone.sh»\n---\n",
        ),
        ("web/.claude-plugin/hooks/hooks.json", hooks("$PLUGIN_ROOT/here.sh", "$PLUGIN_ROOT/«gone.sh»")),
        (".claude/hooks/hooks.json", hooks("${CLAUDE_PLUGIN_ROOT}/web/here.sh")),
        (".factory/settings.json", hooks("$FACTORY_PROJECT_DIR/«gone.sh»")),
        (".claude/rules/a.md", "---\nhooks:\n  Stop:\n    - command: ./gone.sh\n---\n"),
    ],
)
def test_wherever_hooks_are_declared(repo, path, text):
    repo.expect("ref/hook", {path: text, "web/here.sh": ""})


def test_a_file_that_a_manifest_names_is_reported_at_that_name(repo):
    files = {".claude-plugin/plugin.json": '{"hooks": "./«my.json»"}', "my.json": hooks("${CLAUDE_PLUGIN_ROOT}/a.sh")}
    (found,) = repo.expect("ref/hook", files).found
    assert found["message"] == "in my.json, the hook's script a.sh does not exist"


@pytest.mark.parametrize("path", ["plugins/p/skills/a/SKILL.md", "plugins/p/commands/a.md"])
def test_a_plugin_starts_at_its_manifest_and_is_not_judged_without_one(repo, path):
    text = "---\nhooks:\n  Stop:\n    - command: sh $CLAUDE_PLUGIN_ROOT/here.sh $CLAUDE_PLUGIN_ROOT/{}\n---\n"
    repo.write({".claude-plugin/marketplace.json": "{}", "plugins/p/here.sh": ""})
    repo.expect("ref/hook", {path: text.format("gone.sh")})
    repo.expect("ref/hook", {path: text.format("«gone.sh»"), "plugins/p/.claude-plugin/plugin.json": "{}"})


def test_a_script_that_lies_beside_its_skill_is_a_warning(repo):
    skill = {".claude/skills/a/SKILL.md": "---\nhooks:\n  Stop:\n    - command: sh ./«bin/a.sh»\n---\n"}
    (found,) = repo.expect("ref/hook", {**skill, ".claude/skills/a/bin/a.sh": ""}).found
    assert (found["severity"], found["help"]) == ("warning", "the script is at .claude/skills/a/bin/a.sh")


def test_an_ignored_script_must_be_there_only_if_its_settings_are_ignored_too(repo):
    repo.expect("ref/hook", {SETTINGS: hooks(".claude/own/a.sh"), ".gitignore": ".claude/own/\n"})
    repo.expect("ref/hook", {SETTINGS: hooks("«.claude/own/a.sh»"), ".gitignore": ".claude/\n"})


def test_a_script_that_is_run_by_its_path_needs_the_executable_bit(repo):
    commands = ["./«a.sh»", "sh a.sh", "chmod +x a.sh && ./a.sh", "./b.sh", "./c.cmd", "./untracked.sh"]
    repo.write(dict.fromkeys(("a.sh", "b.sh", "c.cmd"), "")).commit().git("add", "--chmod=+x", "b.sh")
    (found,) = repo.expect("ref/hook", {SETTINGS: hooks(*commands), "untracked.sh": ""}).found
    assert found["severity"] == "warning"


def test_a_moved_script_is_followed(repo):
    repo.write({SETTINGS: hooks('sh "$CLAUDE_PROJECT_DIR"/old/guard.sh'), "old/guard.sh": "exit 0\n"}).commit()
    repo.move("old/guard.sh", "new/guard.sh").commit().check("--fix")
    assert repo.read(SETTINGS) == hooks('sh "$CLAUDE_PROJECT_DIR"/new/guard.sh')
