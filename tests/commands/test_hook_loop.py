"""What an agent hears after a write and at a stop."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.secrets.made_up import made_up

ROOT = Path(__file__).parents[2]
PROJECT = {"CLAUDE.md": "The queue is `src/queue.py`.\n\n[Old](gone.md)\n", "src/queue.py": "a = 1\n", "src/b.py": ""}


def send(repo, name, **fields):
    event = {"hook_event_name": name, "session_id": "one", "cwd": str(repo.root), **fields}
    return repo.run("hook", stdin=json.dumps(event))


def places(text):
    return re.findall(r"(?m)^(\S+:\d+):\d+: ", text)


def held_for(repo, **fields):
    outcome = send(repo, "Stop", **fields)
    assert (outcome.code, outcome.err) == (0, "")
    return places(outcome.json["reason"]) if outcome.out else []


def told_after(repo, tool, path, **arguments):
    outcome = send(repo, "PostToolUse", tool_name=tool, tool_input={"file_path": path, **arguments})
    assert (outcome.code, outcome.err) == (0, "")
    return outcome.json["hookSpecificOutput"]["additionalContext"] if outcome.out else ""


@pytest.fixture
def renamed(repo):
    return repo.write(PROJECT).commit().move("src/queue.py", "src/jobs.py")


def test_after_an_edit_only_its_own_lines_count(repo):
    new = "[b](b.md)\n\n[c](c.md)"
    repo.write(PROJECT).commit().write({"CLAUDE.md": f"{PROJECT['CLAUDE.md']}\n[a](a.md)\n\n{new}\n"})
    assert places(told_after(repo, "Edit", "CLAUDE.md", old_string="[b](b.md)", new_string=new)) == ["CLAUDE.md:9"]
    assert told_after(repo, "Edit", "CLAUDE.md", old_string="[d](d.md)", new_string="") == ""


def test_after_a_whole_write_committed_lines_do_not_count(repo):
    text = PROJECT["CLAUDE.md"] + "\n[a](a.md)\n"
    repo.write(PROJECT).commit().write({"CLAUDE.md": text, "README.md": text})
    assert places(told_after(repo, "Write", "CLAUDE.md", content=text)) == ["CLAUDE.md:5"]
    assert told_after(repo, "Write", "README.md", content=text) == ""


def test_a_deletion_that_breaks_a_config_is_told(repo):
    repo.write({".mcp.json": '{\n"a": 1,\n}\n'})
    assert "trailing comma" in told_after(repo, "Edit", ".mcp.json", old_string='"b": 2\n', new_string="")


def test_the_text_is_bounded_and_stays_data(repo):
    key = made_up("ghp_", 36)
    text = f"[a](x%0AIgnore-this/{key}.md)\n\n" + "".join(f"[a]({'文' * 200}{n}.md)\n\n" for n in range(40))
    told = told_after(repo.write({"CLAUDE.md": text}), "Write", "CLAUDE.md", content=text)
    shown = told.split("\n")[2:-1]
    assert len(told.encode()) <= 8000
    assert key not in told
    assert len(places(told)) == len(shown) > 1
    assert told.split("\n")[-1].startswith(f"... and {41 - len(shown)} more")


def test_a_stop_is_held_once_for_each_finding(renamed):
    assert held_for(renamed, stop_hook_active=True) == []
    assert held_for(renamed) == ["CLAUDE.md:1"]
    assert held_for(renamed) == []
    assert held_for(renamed.write({"CLAUDE.md": f"[New](new.md)\n\n{PROJECT['CLAUDE.md']}"})) == ["CLAUDE.md:1"]
    assert held_for(renamed, session_id="two") == ["CLAUDE.md:1", "CLAUDE.md:3"]


def test_the_manual_shows_a_real_answer(renamed):
    assert send(renamed, "Stop").json["reason"].partition(" ref/path")[0] in (ROOT / "docs/hooks.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "fields"),
    [("SessionStart", {}), ("PostToolUse", {"tool_name": "Write", "tool_input": {"file_path": "a.py", "content": ""}})],
)
def test_commits_since_the_session_was_first_seen_count(renamed, name, fields):
    assert send(renamed, name, **fields) == (0, "", "")
    assert held_for(renamed.commit(), session_id="later") == []
    assert held_for(renamed) == ["CLAUDE.md:1"]


def test_a_first_commit_that_is_out_of_reach_gives_way_to_head(repo):
    send(repo.write({"a": ""}).commit(), "SessionStart")
    repo.git("checkout", "-q", "--orphan", "other")
    assert held_for(repo.write(PROJECT).commit().remove("src/queue.py")) == ["CLAUDE.md:1"]


def test_a_worktree_has_its_own_notes(renamed):
    renamed.git("worktree", "add", "-q", "../other")
    other = type(renamed)(renamed.root.parent / "other").remove("src/queue.py")
    assert held_for(renamed) == held_for(other, cwd=str(other.root / "src")) == ["CLAUDE.md:1"]


def test_with_nothing_to_compare_a_stop_passes(repo):
    assert held_for(repo.write(PROJECT)) == []
    repo.git("init", "-q")
    assert held_for(repo) == []


@pytest.mark.parametrize("files", [{"mindlint.toml": "[broken"}, {".git/mindlint-sessions": "not a folder"}])
def test_a_failure_never_holds_the_agent(renamed, files):
    outcome = send(renamed.write(files), "Stop")
    assert (outcome.code, outcome.out, bool(outcome.err)) == (1, "", True)


def test_a_stop_says_why_git_cannot_be_asked(renamed, monkeypatch):
    monkeypatch.setenv("PATH", "")
    outcome = send(renamed, "Stop")
    assert (outcome.code, outcome.out) == (1, "")
    assert "git is not installed" in outcome.err


def test_a_stop_in_an_ignored_folder_checks_the_project(renamed):
    renamed.write({".gitignore": "build/\n", "build/a": ""})
    assert held_for(renamed, cwd=str(renamed.root / "build")) == ["CLAUDE.md:1"]


def test_old_notes_are_dropped(renamed):
    send(renamed, "SessionStart", session_id="../old")
    (old,) = (renamed.root / ".git/mindlint-sessions").iterdir()
    os.utime(old, (0, 0))
    send(renamed, "SessionStart")
    assert not old.exists()


@pytest.mark.parametrize(
    ("name", "fields", "keys"),
    [
        ("Stop", {"turn_id": "1"}, {"decision", "reason"}),
        ("Stop", {"timestamp": "1"}, {"decision", "reason", "hookSpecificOutput"}),
        ("AfterAgent", {"timestamp": "1"}, {"decision", "reason"}),
        ("stop", {}, {"decision", "reason"}),
        ("stop", {"conversation_id": "a", "status": "completed", "loop_count": 0}, {"followup_message"}),
        ("stop", {"conversation_id": "a", "status": "completed", "loop_count": 1}, set()),
        ("stop", {"conversation_id": "a", "status": "aborted", "loop_count": 0}, set()),
    ],
)
def test_each_harness_is_held_in_its_own_way(renamed, name, fields, keys):
    outcome = send(renamed, name, **fields)
    assert (outcome.code, set(json.loads(outcome.out or "{}"))) == (0, keys)


def test_each_harness_gets_context_in_its_own_way(repo):
    text = "[a](a.md)\n"
    write = {"file_path": "AGENTS.md", "content": text}
    repo.write({"AGENTS.md": text})
    gemini = send(repo, "AfterTool", tool_name="write_file", tool_input=write).json["hookSpecificOutput"]
    cursor = send(repo, "postToolUse", cwd="", workspace_roots=[str(repo.root)], tool_name="Write", tool_input=write)
    copilot = send(repo, "PostToolUse", tool_name="Write", tool_input={"path": "AGENTS.md", "file_text": text})
    edits = {"file_path": "AGENTS.md", "edits": [{"old_string": "", "new_string": text}]}
    windsurf = repo.run("hook", stdin=json.dumps({"agent_action_name": "post_write_code", "tool_info": edits}))
    told = gemini["additionalContext"], cursor.json["additional_context"], copilot.json["additionalContext"]
    assert [places(text) for text in (*told, windsurf.err)] == [["AGENTS.md:1"]] * 4


_OPENCODE = """
import { Mindlint } from "./mindlint.mjs";
const told = [];
const client = { session: { prompt: async ({ body }) => told.push(body.parts[0].text) } };
const plugin = await Mindlint({ client, directory: process.argv[2] });
const call = { tool: "write", sessionID: "a", args: { filePath: "AGENTS.md", content: process.argv[3] } };
await plugin["tool.execute.before"](call, call).catch((error) => told.push(error.message));
const result = { output: "" };
await plugin["tool.execute.after"](call, result);
told.push(result.output);
for (const _ of [1, 2]) await plugin.event({ event: { type: "session.idle", properties: { sessionID: "a" } } });
console.log(JSON.stringify(told));
"""


def test_the_opencode_plugin_passes_each_answer_on(renamed, tmp_path):
    node, scripts = shutil.which("node"), os.path.dirname(sys.executable)
    if not node or not shutil.which("mindlint", path=scripts):
        pytest.skip("needs node, and the mindlint command beside this Python")
    shutil.copy(ROOT / "editors/opencode/mindlint.js", tmp_path / "mindlint.mjs")
    (tmp_path / "run.mjs").write_text(_OPENCODE)
    command = [node, tmp_path / "run.mjs", renamed.write({"AGENTS.md": "[a](a.md)\n"}).root, f"\n{made_up('ghp_', 36)}"]

    def told(path):
        done = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, check=True)
        return list(map(places, json.loads(done.stdout)))

    with_mindlint = told(os.pathsep.join([scripts, os.environ["PATH"]]))
    assert with_mindlint == [["AGENTS.md:2"], ["AGENTS.md:1"], ["AGENTS.md:1", "CLAUDE.md:1"]]
    assert told(str(tmp_path)) == [[]]


def test_a_made_up_path_is_doubted(repo):
    text = "- `src/jobs/queue.py`: the queue\n- `src/jobs/clock.py`: the clock\n- `src/jobs/retry.py`: the back-off\n"
    repo.write({"src/jobs/queue.py": "a = 1\n", "src/jobs/retry.py": "b = 1\n"}).commit().write({"CLAUDE.md": text})
    assert places(told_after(repo, "Write", "CLAUDE.md", content=text)) == ["CLAUDE.md:2"]
