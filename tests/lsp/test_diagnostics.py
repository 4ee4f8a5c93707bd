import random

import pytest

from tests.secrets.made_up import made_up
from tests.support.random_project import NAMES, random_text
from tests.support.repo import HAS_GIT
from tests.support.sessions import MIND, pauses, session

BAD = "[a](gone.md)\n"
PULL = {
    "textDocument": {"diagnostic": {}, "publishDiagnostics": {}},
    "workspace": {"diagnostics": {"refreshSupport": True}},
}


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 14), ("utf-16", 7), ("utf-32", 6)])
def test_positions(repo, start, encoding, column):
    client = start({"general": {"positionEncodings": [encoding]}})
    client.open("CLAUDE.md", f"a\u2028b\r\n\r\nđ🚀 密钥 {BAD}")
    (found,) = client.shows("CLAUDE.md", "ref/link")
    assert found["range"] == {"start": {"line": 2, "character": column}, "end": {"line": 2, "character": column + 12}}


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_saves_and_deletions_it_agrees_with_a_cold_check(repo, start, tmp_path, seed):
    rng, buffers = random.Random(seed), {}
    repo.write({"mindlint.toml": "all = true\n", **{name: random_text(rng) for name in NAMES}})
    client = start({"general": {"positionEncodings": ["utf-32"]}})
    for _ in range(25):
        name, action = (
            rng.choice(NAMES[:-1]),
            rng.choice(["type", "type", "type", "save", "delete", "close", "write", "commit"]),
        )
        if action == "type":
            (client.type if name in buffers else client.open)(name, text := random_text(rng))
            buffers[name] = text
        elif action == "close" and buffers.pop(name, None):
            client.close(name)
            client.shows(name)
        elif action == "delete" and (repo.root / name).exists():
            repo.remove(name)
        elif action == "commit" and HAS_GIT:
            repo.commit()
        else:
            repo.write({name: buffers[name]} if name in buffers else {rng.choice(NAMES): random_text(rng)})
        client.tell("workspace/didChangeWatchedFiles", changes=[])
        cold = repo.copy_to(tmp_path / "cold").write(buffers).check("--no-cache").found
        for name in buffers:
            wanted = [(d["rule"], d["line"] - 1, d["column"] - 1, d["message"]) for d in cold if d["path"] == name]
            assert summary(client.wait(name, lambda found, wanted=wanted: summary(found) == wanted)) == wanted


def summary(diagnostics):
    return [(d["code"], *d["range"]["start"].values(), d["message"].partition("\n")[0]) for d in diagnostics]


def test_it_polls_where_the_client_watches_nothing(repo, start):
    client = start()
    repo.write(session())
    client.open(MIND)
    client.shows(MIND)
    repo.write(pauses(2))
    assert client.shows(MIND, "session/block-count")


def test_a_keystroke_is_answered_before_git_is_asked(repo, start):
    repo.write({"a/old.ts": "a\n", "CLAUDE.md": ""}).commit().remove("a").commit()
    client = start()
    client.open("CLAUDE.md")
    client.shows("CLAUDE.md")
    client.type("CLAUDE.md", f"`a/old.ts` {BAD}")
    assert [found["code"] for found in client.wait("CLAUDE.md")] == ["ref/link"]
    assert client.shows("CLAUDE.md", "ref/link", "ref/path")


def test_a_client_that_pulls_is_never_pushed_to(repo, start):
    repo.write({"CLAUDE.md": BAD})
    client = start(PULL)
    client.open("CLAUDE.md")
    assert len(client.request("diagnostic", "CLAUDE.md")["items"]) == 1
    repo.write({"gone.md": ""})
    while client.receive().get("method") != "workspace/diagnostic/refresh":
        pass
    assert (client.request("diagnostic", "CLAUDE.md")["items"], client.published) == ([], {})
    assert "diagnosticProvider" not in start().capabilities


def test_a_broken_config_is_one_diagnostic_and_one_message(repo, start):
    repo.write({"CLAUDE.md": BAD, "mindlint.toml": ""})
    client = start()
    client.open("CLAUDE.md")
    client.shows("CLAUDE.md", "ref/link")
    for text in ("\nexclud = []", "\n\nall = 3"):
        repo.write({"mindlint.toml": text})
        client.wait(
            "mindlint.toml", lambda found, text=text: found and found[0]["range"]["start"]["line"] == text.count("\n")
        )
    client.shows("CLAUDE.md")
    repo.write({"mindlint.toml": ""})
    client.shows("CLAUDE.md", "ref/link")
    client.shows("mindlint.toml")
    assert [message.get("method") for message in client.received].count("window/showMessage") == 1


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


def test_odd_requests_end_nothing(repo, start):
    client = start()
    client.open("CLAUDE.md", f"[half]( `{made_up('ghp_', 36)}\n" + ">" * 200)
    client.shows("CLAUDE.md", "lint/limit", "secret/token")
    client.tell(
        "textDocument/didChange", textDocument={"uri": client.uri("x.md"), "version": 1}, contentChanges=[{"text": ""}]
    )
    client.close("x.md")
    for name in ("CLAUDE.md", "x.md"):
        for feature in ("hover", "definition", "completion"):
            assert not client.request(feature, name, 99, 99)
    client.type("CLAUDE.md", BAD)
    client.shows("CLAUDE.md", "ref/link")


def test_it_ends_with_its_client(start):
    polite, gone = start(), start()
    polite.ask("shutdown")
    polite.tell("exit")
    gone.process.stdin.close()
    assert (polite.process.wait(30), gone.process.wait(30)) == (0, 1)


def test_a_symlink_and_its_target_open_together(repo, start):
    repo.write({"AGENTS.md": BAD}).link("CLAUDE.md", "AGENTS.md")
    client = start()
    for name in ("AGENTS.md", "CLAUDE.md"):
        client.open(name)
    assert client.shows("AGENTS.md", "ref/link") == client.shows("CLAUDE.md", "ref/link")
    client.close("CLAUDE.md")
    client.type("AGENTS.md", "")
    client.shows("AGENTS.md")
