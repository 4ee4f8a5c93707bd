"""Each harness's own events, and the answer that it needs."""

import json
import os
import re
from pathlib import Path

import pytest

from mindlint.harnesses.registry import harnesses
from tests.secrets.made_up import made_up
from tests.support.sessions import MIND, block, session

KEY = made_up("ghp_", 36)
FILE = "AGENTS.md"
COPILOT = {"hook_event_name": "PreToolUse", "timestamp": "2026-03-02T09:30:00Z"}
CURSOR = {"hook_event_name": "preToolUse", "cursor_version": "3.0"}


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch"])


def call(fields, tool, **arguments):
    return {**fields, "tool_name": tool, "tool_input": arguments}


def send(repo, event):
    return repo.run("hook", stdin=json.dumps({"cwd": str(repo.root), **event}))


def codex(*lines):
    return call({"hook_event_name": "PreToolUse", "turn_id": "1"}, "apply_patch", command=patch(*lines))


def writes_of(text):
    """Calls that each put the text on line 2 of a file that holds `one` and `two`."""
    whole, update = f"one\n{text}\n", patch(f"*** Update File: {FILE}", "@@", " one", "-two", f"+{text}")
    claude, gemini = {"hook_event_name": "PreToolUse"}, {"hook_event_name": "BeforeTool", "timestamp": "1"}
    kiro, opencode = {"hook_event_name": "preToolUse"}, {"hook_event_name": "tool.execute.before"}
    snake, camel = {"old_string": "two", "new_string": text}, {"oldString": "two", "newString": text}
    return {
        "claude multi-edit": call(claude, "MultiEdit", file_path=FILE, edits=[snake]),
        "claude with a new field": call(claude | {"timestamp": "1"}, "Write", file_path=FILE, content=whole),
        "codex": call(claude | {"turn_id": "1"}, "apply_patch", command=update),
        "copilot create": call(COPILOT, "Write", path=FILE, file_text=whole),
        "copilot edit": call(claude, "Edit", path=FILE, old_str="two", new_str=text),
        "copilot insert": call(COPILOT, "Edit", command="insert", path=FILE, insert_line=1, new_str=text),
        "copilot patch": {**COPILOT, "tool_name": "Edit", "tool_input": update},
        "copilot camel case": {"toolName": "create", "toolArgs": json.dumps({"path": FILE, "file_text": whole})},
        "vs code create": call(COPILOT, "create_file", filePath=FILE, content=whole),
        "vs code replace": call(COPILOT, "multi_replace_string_in_file", replacements=[{"filePath": FILE, **camel}]),
        "vs code patch": call(COPILOT, "apply_patch", input=update),
        "cursor": call(CURSOR, "Write", file_path=FILE, content=whole),
        "gemini write": call(gemini, "write_file", file_path=FILE, content=whole),
        "gemini loose replace": call(gemini, "replace", file_path=FILE, old_string="  two", new_string=text),
        "kiro write": call(claude, "fs_write", path=FILE, text=whole),
        "kiro replace": call(claude, "str_replace", path=FILE, oldStr="two", newStr=text),
        "kiro 2": call(kiro, "fs_write", command="str_replace", path=FILE, old_str="two", new_str=text),
        "opencode": call(opencode, "edit", filePath=FILE, **camel),
        "windsurf": {"agent_action_name": "pre_write_code", "tool_info": {"file_path": FILE, "edits": [snake]}},
    }


@pytest.mark.parametrize("name", writes_of(""))
def test_a_write_is_stopped_only_for_its_error(repo, name):
    repo.write({FILE: "one\r\ntwo\r\n"})
    assert send(repo, writes_of("three")[name]) == (0, "", "")
    stopped = send(repo, writes_of(KEY)[name])
    assert stopped.code == 2
    assert f"{FILE}:2:1: error secret/token" in stopped.err
    assert KEY not in stopped.out + stopped.err


def test_copilot_and_cursor_read_the_reason_from_stdout(repo):
    events = writes_of(KEY)
    assert "secret/token" in send(repo, events["copilot create"]).json["permissionDecisionReason"]
    assert "secret/token" in send(repo, events["cursor"]).json["agent_message"]


@pytest.mark.parametrize(
    ("name", "code"), [("copilot create", 0), ("kiro write", 0), ("gemini write", 1), ("cursor", 1)]
)
def test_a_failure_has_an_exit_code_that_lets_the_write_go_on(repo, name, code):
    outcome = send(repo.write({"mindlint.toml": "[broken"}), writes_of("three")[name])
    assert (outcome.code, outcome.out) == (code, "")
    assert "mindlint.toml" in outcome.err


@pytest.mark.parametrize(
    ("event", "is_told"),
    [
        ({"hook_event_name": "SomethingNew"}, False),
        (call(COPILOT, "Bash", command="ls"), False),
        ({"sessionId": "a", "reason": "complete"}, False),
        (call({}, "Write", uri=FILE), True),
        (call(COPILOT, "Write", path="a\0", file_text=""), os.name != "nt"),
        (call({"hook_event_name": "preToolUse"}, "write", command="insert", path=FILE, content=KEY), True),
    ],
)
def test_an_event_that_is_not_understood_exits_0(repo, event, is_told):
    outcome = send(repo, event)
    assert (outcome.code, outcome.out, bool(outcome.err)) == (0, "", is_told)


def test_a_patch_of_several_files(repo):
    repo.write({FILE: "a\nsame\nb\nsame\nc\nsame\n", "old/CLAUDE.md": f"{KEY}\nend\n"})
    update = f"*** Update File: {FILE}", "@@ b", "-same", f"+{KEY}", "@@", "-same", f"+{KEY}", "*** End of File"
    move = "*** Update File: old/CLAUDE.md", "*** Move to: new/CLAUDE.md", "@@", "-end", "+the end"
    others = "*** Add File: a.py", f"+{KEY}", "*** Delete File: b.md", "*** Add File: GEMINI.md", "+", f"+{KEY}"
    stopped = send(repo, codex(*update, *move, *others)).err
    assert re.findall(r"(?m)^(\S+:\d+):1:", stopped) == [f"{FILE}:4", f"{FILE}:6", "GEMINI.md:2"]
    assert send(repo, codex(f"*** Update File: {FILE}", "@@", "-not there", f"+{KEY}")).code == 0


def test_a_patch_keeps_old_blocks(repo):
    repo.write(session(block(1, a="Mới."), block(0, a="Cũ.")))
    codes = [send(repo, codex(f"*** Update File: {MIND}", "@@", f"-{old}", "+Khác.")).code for old in ("Mới.", "Cũ.")]
    assert codes == [0, 2]


def test_the_manual_subscribes_to_the_events_of_each_table():
    manual = (Path(__file__).parents[2] / "docs/hooks.md").read_text("utf-8")
    for harness in harnesses().values():
        if harness.hooks and harness.name != "opencode":
            title = harness.title.removeprefix("GitHub ")
            hooks = json.loads(manual.split(f"### {title}\n")[1].split("```")[1].removeprefix("json"))["hooks"]
            names = hooks if isinstance(hooks, dict) else [hook["trigger"] for hook in hooks]
            assert {harness.hooks.moments[name] for name in names} - {"start"} == harness.hooks.answers.keys()
