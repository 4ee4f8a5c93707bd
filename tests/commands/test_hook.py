import json
import subprocess
import sys

import pytest

from tests.secrets.made_up import made_up
from tests.support.sessions import HEADER, MIND, block, session

KEY = made_up("ghp_", 36)


def hook(repo, name, tool="Write", **tool_input):
    tool_input["file_path"] = str(repo.root / name)
    return repo.run("hook", stdin=json.dumps({"cwd": str(repo.root), "tool_name": tool, "tool_input": tool_input}))


def edit(repo, name, old, new, **more):
    return hook(repo, name, "Edit", old_string=old, new_string=new, **more)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("CLAUDE.md", 2),
        ("new/skills/a/SKILL.md", 2),
        ("notes/b.md", 2),
        ("README.md", 0),
        ("src/a.ts", 0),
        ("build/AGENTS.md", 0),
    ],
)
def test_only_checked_files_are_judged(repo, name, code):
    repo.write({".gitignore": "build/\n", "CLAUDE.md": "@notes/a.md\n", "notes/a.md": "@b.md\n", "notes/b.md": ""})
    outcome = hook(repo, name, content=KEY)
    assert (outcome.code, outcome.out, bool(outcome.err), KEY in outcome.err) == (code, "", bool(code), False)


def test_only_new_errors_block(repo):
    repo.write({"CLAUDE.md": f"say “hi”\r\n{KEY}\r\nend end\r\n"})
    assert edit(repo, "CLAUDE.md", "say", "[a](gone.md)\n\nsay").code == 0
    assert edit(repo, "CLAUDE.md", f"{KEY}\nend", f"{KEY}\n{KEY}").code == 2
    assert edit(repo, "CLAUDE.md", 'say "hi"', made_up("gho_", 36)).code == 2
    assert edit(repo, "CLAUDE.md", "end", "e\u200bnd", replace_all=True).err.count("text/invisible") == 2
    assert edit(repo, "CLAUDE.md", "not there", KEY).code == 0


def test_of_two_copies_of_a_secret_the_new_one_is_named(repo):
    assert "CLAUDE.md:1:1:" in edit(repo.write({"CLAUDE.md": f"here\n\n{KEY} is old\n"}), "CLAUDE.md", "here", KEY).err


def test_a_write_keeps_the_files_bom(repo):
    assert hook(repo.write({"a.ps1": "\ufeff"}), "a.ps1", content='echo "—"').code == 0
    assert hook(repo, "b.ps1", content='echo "—"').code == 2


@pytest.mark.parametrize(
    ("blocks", "code"),
    [
        ((block(3, e="- a: `not/there/yet.md`"), block(2), block(1), block(0)), 0),
        ((block(2, a="Sửa."), block(1), block(0)), 0),
        ((block(2), block(1), block(0).replace("Windows", "[redacted 0a1b2c3d]")), 0),
        ((block(2), block(2), block(1), block(0)), 2),
        ((block(2, d="- một"), block(1), block(0)), 2),
        ((block(2), block(1, a="Sửa."), block(0)), 2),
        ((block(2), block(0)), 2),
    ],
)
def test_a_mind_file(repo, blocks, code):
    assert hook(repo.write(session(block(2), block(1), block(0))), MIND, content=HEADER + "".join(blocks)).code == code


def test_mending_an_old_block_passes(repo):
    assert edit(repo.write(session(block(1), block(0, d="- một"))), MIND, "- một", "- một [mới-nêu]").code == 0


def test_compacting_passes_only_once_git_holds_the_body(repo):
    compacted = HEADER + block(2) + "## MIND-1 — 2026-03-02T09:30\n\n(đã nén — 1a2b3c4d)\n\n" + block(0)
    assert hook(repo.write(session(block(2), block(1), block(0))), MIND, content=compacted).code == 2
    assert hook(repo.commit(), MIND, content=compacted).code == 0


def test_a_packs_own_fields_block_and_its_other_units_do_not(repo):
    repo.write({"mindlint.toml": "[[pack]]\nfiles = ['p/*.md']\nid = 'P\\d'\nfields = ['Goal']\ndepends = ['Needs']\n"})
    assert hook(repo, "p/a.md", content="## P1\n\nGoal: x\n\nNeeds: P2\n").code == 0
    assert hook(repo, "p/a.md", content="## P1\n").code == 2


@pytest.mark.parametrize(
    "event", ["", "[]", "{}", '{"tool_name": "Write", "tool_input": {"file_path": "CLAUDE.md", "content": 1}}']
)
def test_its_own_failures_are_exit_1(repo, event):
    assert repo.run("hook", stdin=event).code == repo.run("hook", "--nonsense").code == 1


def test_renumbering_that_check_5_asks_for_passes(repo):
    repo.write(session(block(2, a="c"), block(1, a="b"), block(1, a="a"), block(0)))
    assert hook(repo, MIND, content=HEADER + block(3, a="c") + block(2, a="b") + block(1, a="a") + block(0)).code == 0


@pytest.mark.parametrize(
    ("path", "old", "new", "code"),
    [
        (MIND, "ts: 17", "ts: 17, as the log says", 0),
        (MIND, "làm đi", "làm tiếp đi", 0),
        (MIND, "ts: 17", "ts: 17\n\nts: 18", 2),
        (MIND, "ts: 17", "> anh: mới", 2),
        ("CLAUDE.md", "Use", "Always use", 0),
        ("CLAUDE.md", KEY, made_up("gho_", 36), 2),
        ("CLAUDE.md", "\u200b", "\u202e", 2),
    ],
)
def test_an_old_error_stays_old_whatever_else_changes_on_its_line(repo, path, old, new, code):
    repo.write({**session(block(0, a="ts: 17\n\n> anh: làm đi")), "CLAUDE.md": f"Use {KEY} a\u200bb.\n"})
    assert edit(repo, path, old, new).code == code


def test_the_target_of_an_agent_files_symlink_is_judged(repo):
    repo.write({"docs/guide.md": "Be brief.\n"}).link("AGENTS.md", "docs/guide.md")
    assert [hook(repo, name, content=KEY).code for name in ("docs/guide.md", "AGENTS.md", "docs/b.md")] == [2, 2, 0]


def test_the_hook_stops_a_secret_in_just_the_files_where_check_finds_it(repo):
    names = [
        *("README.md", "src/a.py", "docs/imported.md", "notes/linked.md", "notes/other.md", "CLAUDE.local.md"),
        *(".mcp.json", ".codex/config.toml", ".cursorrules", ".gemini/commands/a.toml", ".claude/skills/a/b.md"),
        *("vendor/skills/a/SKILL.md", "node_modules/a/AGENTS.md", "old/AGENTS.md", "opencode.json", "a.json"),
    ]
    config = {".gitignore": "notes/\nopencode.json\n", "mindlint.toml": 'exclude = ["old/"]\n'}
    repo.write({**dict.fromkeys(names, ""), **config, "web/CLAUDE.md": "@../docs/imported.md\n"})
    repo.link("AGENTS.md", "notes/linked.md").commit()
    stopped = {name for name in names if hook(repo, name, content=KEY).code == 2}
    found = repo.write(dict.fromkeys(names, KEY)).check("--select", "secret").found
    assert stopped == {finding["path"] for finding in found} > {"notes/linked.md", "docs/imported.md"}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (".claude/projects/-a/memory/topic.md", 2),
        (".claude/projects/-a/memory/deep/keys.txt", 2),
        ("config/projects/-a/memory/topic.md", 2),
        ("chosen/topic.md", 2),
        ("other/projects/-a/memory/topic.md", 0),
    ],
)
def test_auto_memory_is_guarded_even_in_a_home_that_git_ignores(repo, monkeypatch, name, code):
    home = type(repo)(repo.root.parent / "home").write({".gitignore": "*\n"}).commit().root
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "config"))
    repo.write({".claude/settings.local.json": json.dumps({"autoMemoryDirectory": str(home / "chosen")})})
    assert hook(repo, home / name, content=KEY).code == code


def test_a_write_of_source_code_imports_no_table(repo):
    event = {"cwd": str(repo.root), "tool_name": "Write", "tool_input": {"file_path": "a.ts", "content": ""}}
    code = "import sys; from mindlint.commands.main import main; main(['hook']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], input=json.dumps(event).encode(), capture_output=True, check=True
    )
    loaded = set(done.stdout.decode().split())
    assert "mindlint.scope.prefilter" in loaded
    assert not loaded & {"mindlint.harnesses.table", "mindlint.db.snapshot", "subprocess"}
