"""Hook events, and the configs and skills that harnesses read. Each may be refused, but must not crash."""

import json
import os

from tests.fuzz.targets import _lint, _project
from tests.support.running import run
from tests.support.sessions import MIND

_CONFIGS = (
    *(".claude/settings.json", ".mcp.json", ".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"),
    *(".github/hooks/a.json", "opencode.json", ".codex/config.toml"),
)


def hook_event(data):
    """An event may name any path, so only those that stay inside the project are run."""
    root = _project().root
    os.environ["MINDLINT_CACHE_DIR"] = os.path.join(root, ".cache")
    if not any(mark in data for mark in (b'"/', b" /", b"..", b"\\u", b"\\/", b"\0")):
        outcome = run(root, "hook", stdin=data)  # it fails on an internal error
        assert outcome.code in (0, 1, 2)
        assert not outcome.out or isinstance(outcome.json, dict)


def harness_config(data):
    _lint(dict.fromkeys(_CONFIGS, data))


def substitution(data):
    _lint({".claude/commands/a.md": data, ".opencode/commands/a.md": data})


def _event(name, tool, **arguments):
    return json.dumps({"hook_event_name": name, "session_id": "a", "tool_name": tool, "tool_input": arguments})


_PATCH = (
    f"*** Begin Patch\n*** Update File: {MIND}\n*** Move to: CLAUDE.md\n@@ a\n \n+ts: 1\n*** End of File\n*** End Patch"
)
SEEDS = {
    hook_event: [
        _event("PreToolUse", "Edit", file_path=MIND, old_string="###", new_string="ts: 1", replace_all=True),
        _event("PreToolUse", "apply_patch", command=_PATCH),
        _event("PreToolUse", "Edit", command="insert", path="tasks.md", insert_line=1, new_str="```"),
        _event("PostToolUse", "MultiEdit", file_path=MIND, edits=[{"old_string": "", "new_string": "A"}]),
        _event("BeforeTool", "write_file", file_path="GEMINI.md", content="<<<<<<< a\n=======\n>>>>>>> b\n"),
        json.dumps({"sessionId": "a", "toolName": "create", "toolArgs": '{"path": "AGENTS.md", "file_text": "```"}'}),
        '{"hook_event_name": "stop", "conversation_id": "a", "workspace_roots": ["src"], "loop_count": 0}',
    ],
    harness_config: [
        '{"hooks": {"Stop": [{"command": "cd src && sh \\"$CLAUDE_PROJECT_DIR\\"/a.sh", "cwd": "docs"}]}, // a\n'
        '"mcpServers": {"a": {"command": "uv", "args": ["--directory", "src", "b.py"]}}, "skills": ["./c"],'
        '"plugins": [{"source": "./docs", "hooks": "./d.json"}], "metadata": {"pluginRoot": "src"},}',
        "[mcp_servers.a]\ncommand = './a'\n[[hooks.Stop]]\ncommand = 'sh b.sh'\n",
    ],
    substitution: [
        "---\nhooks:\n  Stop: &a\n    - command: ./a.sh\n---\n$1.50 `a !` b `awk '{$2}'`\n```sh\nf() {\n$1\n}\n```\n"
    ],
}
TARGETS = {target.__name__: target for target in SEEDS}
