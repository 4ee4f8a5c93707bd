"""Which files are reported on, and when."""

import json
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from tests.support.client import WATCHING
from tests.support.sessions import MIND, pauses, session

BAD = "[a](gone.md)\n"


def first_run_ends(client):
    client.until("$/progress", lambda params: params["value"]["kind"] == "end")


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 14), ("utf-16", 7), ("utf-32", 6)])
def test_positions(repo, start, encoding, column):
    client = start({"general": {"positionEncodings": [encoding]}})
    client.open("CLAUDE.md", f"a\u2028b\r\n\r\nđ🚀 密钥 {BAD}")
    (found,) = client.shows("CLAUDE.md", "ref/link")
    assert found["range"] == {"start": {"line": 2, "character": column}, "end": {"line": 2, "character": column + 12}}


def test_a_keystroke_is_answered_before_git_is_asked(repo, start):
    repo.write({"a/old.ts": "a\n", "CLAUDE.md": ""}).commit().remove("a").commit()
    client = start()
    client.open("CLAUDE.md")
    client.shows("CLAUDE.md")
    client.type("CLAUDE.md", f"`a/old.ts` {BAD}")
    assert [found["code"] for found in client.wait("CLAUDE.md")] == ["ref/link"]
    assert client.wait("CLAUDE.md", lambda found: "deleted in" in json.dumps(found))


def test_scope_the_baseline_and_an_unsaved_config(repo, start):
    repo.write({"CLAUDE.md": BAD, "README.md": BAD, "mindlint.toml": ""}).run("check", "--write-baseline")
    client = start()
    for name in ("CLAUDE.md", "README.md", "mindlint.toml"):
        client.open(name)
        assert client.wait(name) == []
    client.type("mindlint.toml", "all = true")
    client.shows("README.md", "ref/link")


def test_several_folders_a_lone_file_and_an_untitled_buffer(repo, start, tmp_path):
    other, lone = (
        type(repo)(tmp_path / "other").write({"mindlint.toml": "rules.ref = 'off'"}),
        tmp_path / "lone/CLAUDE.md",
    )
    lone.parent.mkdir()
    client = start(folders=[repo.root, other.root])
    names = {
        "CLAUDE.md": ["ref/link"],
        (other.root / "CLAUDE.md").as_uri(): [],
        lone.as_uri(): ["ref/link"],
        "untitled:1": ["ref/link"],
    }
    for name, rules in names.items():
        client.open(name, BAD)
        assert len(client.shows(name, *rules)) == len(rules)


def test_either_spelling_of_a_uri_is_one_file(repo, start):
    client = start()
    client.open("CLAUDE.md", "")
    client.shows("CLAUDE.md")
    spelled = client.uri("CLAUDE.md").replace("CLAUDE", "%43LAUDE").replace(":/", "%3A/").replace("file%3A", "file:")
    client.versions[client.uri("CLAUDE.md")] = client.versions[spelled] = 2
    client.tell("textDocument/didChange", textDocument={"uri": spelled, "version": 2}, contentChanges=[{"text": BAD}])
    assert client.shows("CLAUDE.md", "ref/link")


def test_a_symlink_and_its_target_open_together(repo, start):
    repo.write({"AGENTS.md": BAD}).link("CLAUDE.md", "AGENTS.md")
    client = start()
    for name in ("AGENTS.md", "CLAUDE.md"):
        client.open(name)
    assert client.shows("AGENTS.md", "ref/link") == client.shows("CLAUDE.md", "ref/link")
    client.close("CLAUDE.md")
    client.type("AGENTS.md", "")
    client.shows("AGENTS.md")


def test_closed_files_are_reported_from_the_start_with_progress(repo, start):
    repo.write({"CLAUDE.md": BAD, "pkg/AGENTS.md": BAD, "AGENTS.md": "Fine.\n", "README.md": BAD})
    client = start()
    first_run_ends(client)
    client.shows("CLAUDE.md", "ref/link"), client.shows("pkg/AGENTS.md", "ref/link")
    assert set(client.published) == {client.uri("CLAUDE.md"), client.uri("pkg/AGENTS.md")}
    assert client.sent("$/progress")[0]["value"]["kind"] == "begin"


def test_a_finding_outlasts_its_tab_and_goes_with_its_file(repo, start):
    repo.write({"CLAUDE.md": BAD})
    client = start(WATCHING)
    client.open("CLAUDE.md", "Mended, and never saved.\n")
    client.shows("CLAUDE.md")
    client.close("CLAUDE.md")
    client.shows("CLAUDE.md", "ref/link")
    repo.remove("CLAUDE.md")
    client.changed("CLAUDE.md")
    assert client.shows("CLAUDE.md") == []


def test_a_deleted_file_is_gone_though_its_tab_is_open(repo, start):
    repo.write({"CLAUDE.md": "[a](AGENTS.md)\n", "AGENTS.md": BAD})
    client = start(WATCHING)
    client.open("AGENTS.md")
    client.shows("AGENTS.md", "ref/link")
    repo.remove("AGENTS.md")
    client.changed("AGENTS.md")
    client.shows("CLAUDE.md", "ref/link"), client.shows("AGENTS.md")
    client.type("AGENTS.md", BAD * 2)
    assert client.shows("AGENTS.md", "ref/link", "ref/link")


def test_the_setting_limits_diagnostics_to_open_files(repo, start):
    repo.write({"CLAUDE.md": BAD, "AGENTS.md": BAD})
    client = start(openFilesOnly=True)
    client.open("CLAUDE.md")
    client.shows("CLAUDE.md", "ref/link")
    client.close("CLAUDE.md")
    client.shows("CLAUDE.md")
    assert client.uri("AGENTS.md") not in client.published
    client.tell("workspace/didChangeConfiguration", settings={"mindlint": {"openFilesOnly": False}})
    client.shows("AGENTS.md", "ref/link")
    client.tell("workspace/didChangeConfiguration", settings={"mindlint": {"openFilesOnly": True}})
    client.shows("AGENTS.md")


def test_it_watches_the_disk_for_a_client_that_does_not(repo, start):
    repo.write(session())
    client = start()
    client.open(MIND)
    client.shows(MIND)
    repo.write(pauses(2))
    assert client.shows(MIND, "session/block-count")


def test_it_hears_of_a_commit_in_a_git_folder_outside_the_workspace(repo, start):
    repo.write({"app/mindlint.toml": "", "app/CLAUDE.md": "See `src/a.py`.\n", "app/src/a.py": "", "app/src/b.py": ""})
    first = repo.commit().git("rev-parse", "HEAD")
    repo.remove("app/src/a.py").commit()
    repo.git("checkout", "-q", "--orphan", "new")
    client = start(WATCHING, folders=[repo.root / "app"])
    client.open("CLAUDE.md")
    client.wait("CLAUDE.md", lambda found: "ref/path" not in json.dumps(found))
    repo.git("reset", "-q", "--soft", first)
    assert client.shows("CLAUDE.md", "ref/path")


def test_a_nested_project_speaks_for_a_file_only_while_it_is_open(repo, start):
    repo.write({"inner/mindlint.toml": "rules.ref = 'off'", "inner/CLAUDE.md": BAD})
    client = start()
    client.shows("inner/CLAUDE.md", "ref/link")
    client.open("inner/CLAUDE.md")
    client.shows("inner/CLAUDE.md")
    client.close("inner/CLAUDE.md")
    assert client.shows("inner/CLAUDE.md", "ref/link")


def test_a_nested_project_speaks_for_all_its_files_while_it_is_a_workspace_folder(repo, start):
    repo.write({"inner/mindlint.toml": "rules.ref = 'off'", "inner/CLAUDE.md": BAD})
    client, inner = start(WATCHING), [{"uri": (repo.root / "inner").as_uri(), "name": "inner"}]
    client.shows("inner/CLAUDE.md", "ref/link")
    client.tell("workspace/didChangeWorkspaceFolders", event={"added": inner, "removed": []})
    client.shows("inner/CLAUDE.md")
    client.tell("workspace/didChangeWorkspaceFolders", event={"added": [], "removed": inner})
    assert client.shows("inner/CLAUDE.md", "ref/link")


def test_closed_files_keep_the_spelling_of_a_linked_workspace_folder(repo, start):
    repo.write({"real/CLAUDE.md": BAD}).link("linked", "real")
    assert start(folders=[repo.root / "linked"]).shows("CLAUDE.md", "ref/link")


def test_a_code_links_to_its_explanation(repo, start):
    repo.write({"CLAUDE.md": BAD})
    (found,) = start().shows("CLAUDE.md", "ref/link")
    page = Path(url2pathname(urlparse(found["codeDescription"]["href"]).path)).read_text("utf-8")
    assert page.strip() == repo.run("rule", "ref/link").out.strip()


def test_a_doubt_is_a_hint_until_its_line_is_committed(repo, start):
    repo.write({"CLAUDE.md": "# Notes\n", "src/a.py": "", "src/b.py": ""}).commit()
    client = start(WATCHING)
    client.open("CLAUDE.md", text := "# Notes\n\nThe queue is in `src/queue.py`.\n")
    assert client.shows("CLAUDE.md", "ref/unverified")[0]["severity"] == 4
    repo.write({"CLAUDE.md": text}).commit()
    client.changed("CLAUDE.md", ".git/index")
    assert client.shows("CLAUDE.md") == []
