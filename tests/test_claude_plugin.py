"""The Claude Code plugin, found and run the way Claude Code does it: marketplace, plugin, hooks.json, shell."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mindlint
from mindlint.harnesses.registry import harnesses
from tests.secrets.made_up import made_up

REPOSITORY = Path(__file__).parents[1]
TOKEN = made_up("ghp_", 36)


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


MARKETPLACE = read_json(REPOSITORY / ".claude-plugin/marketplace.json")
PLUGIN = REPOSITORY / MARKETPLACE["plugins"][0]["source"]
HOOKS = read_json(PLUGIN / "hooks/hooks.json")
MANUAL = (REPOSITORY / "docs/hooks.md").read_text(encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "a project"
    root.mkdir()
    (root / ".git").mkdir()
    (root / "CLAUDE.md").write_bytes(b"# Notes\n\nDeploy with care.\n")
    return root


def run_hook(project, tool, stdin):
    """Exit code, stdout and stderr of the one hook whose matcher names `tool`."""
    (hook,) = (
        hook for group in HOOKS["hooks"]["PreToolUse"] if tool in group["matcher"].split("|") for hook in group["hooks"]
    )
    assert hook["type"] == "command"
    if not shutil.which("mindlint", path=os.path.dirname(sys.executable)):
        pytest.skip("needs the mindlint command beside this Python")
    environment = os.environ | {
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]),
        "MINDLINT_CACHE_DIR": str(project.parent / "cache"),
    }
    done = subprocess.run(
        hook["command"],
        shell=True,
        input=stdin,
        cwd=project,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=hook["timeout"],
    )
    return done.returncode, done.stdout, done.stderr


def call(project, tool, path, **tool_input):
    event = {
        "session_id": "abc123",
        "transcript_path": str(project.parent / "transcript.jsonl"),
        "cwd": str(project),
        "permission_mode": "default",
        "hook_event_name": "PreToolUse",
        "tool_name": tool,
        "tool_input": {"file_path": str(project / path), **tool_input},
        "tool_use_id": "toolu_01",
    }
    return run_hook(project, tool, json.dumps(event))


def test_a_write_with_a_secret_is_blocked(project):
    code, stdout, stderr = call(project, "Write", "AGENTS.md", content=f"# Notes\n\nUse {TOKEN} to deploy.\n")
    assert (code, stdout) == (2, "")
    assert "AGENTS.md:3:5: error secret/token" in stderr
    assert TOKEN not in stderr


def test_an_edit_with_a_secret_is_blocked(project):
    code, stdout, stderr = call(project, "Edit", "CLAUDE.md", old_string="care", new_string=TOKEN, replace_all=False)
    assert (code, stdout) == (2, "")
    assert "CLAUDE.md:3:13: error secret/token" in stderr
    assert (project / "CLAUDE.md").read_bytes() == b"# Notes\n\nDeploy with care.\n"


@pytest.mark.parametrize(
    ("path", "content"),
    [
        pytest.param("CLAUDE.md", "# Notes\n", id="clean"),
        pytest.param("CLAUDE.md", "See [the plan](plan.md).\n", id="a later write may settle it"),
        pytest.param("src/deploy.py", f"TOKEN = '{TOKEN}'\n", id="not an agent file"),
    ],
)
def test_other_writes_pass_in_silence(project, path, content):
    assert call(project, "Write", path, content=content) == (0, "", "")


def test_an_old_error_does_not_block_an_edit(project):
    (project / "CLAUDE.md").write_bytes(f"Deploy with {TOKEN}.\n".encode())
    assert call(project, "Edit", "CLAUDE.md", old_string="Deploy", new_string="# Notes\n\nShip") == (0, "", "")


@pytest.mark.parametrize("stdin", ["", "{", "[]"])
def test_a_malformed_event_is_told_and_does_not_block(project, stdin):
    code, stdout, stderr = run_hook(project, "Write", stdin)
    assert (code, stdout) == (1, "")
    assert stderr.startswith("mindlint: the hook's event")


def test_the_plugin_has_mindlints_version():
    """Claude Code updates an installed plugin only when this changes."""
    assert read_json(PLUGIN / ".claude-plugin/plugin.json")["version"] == mindlint.__version__


def test_the_manual_installs_this_plugin():
    name = read_json(PLUGIN / ".claude-plugin/plugin.json")["name"]
    assert [plugin["name"] for plugin in MARKETPLACE["plugins"]] == [name]
    assert f"claude plugin install {name}@{MARKETPLACE['name']}\n" in MANUAL


def test_the_manuals_settings_are_the_plugins_hooks():
    blocks = map(json.loads, re.findall(r"^```json\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE))
    assert next(blocks) == HOOKS


def test_the_plugin_subscribes_to_every_event_of_the_table():
    assert HOOKS["hooks"].keys() == harnesses()["claude-code"].hooks.moments.keys()


def test_the_commands_of_the_verify_skill_run(repo):
    skill = (PLUGIN / "skills/verify/SKILL.md").read_text(encoding="utf-8")
    commands = re.findall(r"^ +mindlint (.+)", skill, re.MULTILINE)
    repo.write({"CLAUDE.md": "Be brief.\n"}).commit()
    assert [(command.split()[0], repo.run(*command.split()).code) for command in commands] == [
        ("check", 0),
        ("mentions", 0),
    ]
