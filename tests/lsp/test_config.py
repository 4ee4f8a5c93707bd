"""A config that is broken, or is being typed in."""

from tests.support.client import BARE, WATCHING

BAD = "[a](gone.md)\n"
POP_UP = "window/showMessageRequest"


def test_typing_keeps_the_last_good_config_and_only_a_save_pops_up(repo, start):
    repo.write({"README.md": BAD, "mindlint.toml": "all = true\n"})
    client = start(WATCHING)
    client.answers[POP_UP] = {"title": "Open mindlint.toml"}
    client.open("mindlint.toml")
    client.shows("README.md", "ref/link")
    client.type("mindlint.toml", broken := "all = true\nexclud = []\n")
    (fault,) = client.shows("mindlint.toml", "config")
    repo.write({"README.md": BAD * 2})
    client.changed("README.md")
    client.shows("README.md", "ref/link", "ref/link")
    assert client.sent(POP_UP) == client.sent("window/showMessage") == []

    repo.write({"mindlint.toml": broken})
    client.saved("mindlint.toml")
    assert client.until(POP_UP)["message"].startswith(fault["message"])
    shown = client.until("window/showDocument")
    assert (shown["uri"], shown["selection"]["start"]["line"]) == (client.uri("mindlint.toml"), 1)


def test_the_fault_stays_with_its_tab_closed_until_it_is_mended(repo, start):
    repo.write({"CLAUDE.md": BAD, "mindlint.toml": "[broken"})
    client = start(BARE, openFilesOnly=True)
    client.shows("mindlint.toml", "config")
    client.open("mindlint.toml", "")
    client.shows("mindlint.toml")
    client.close("mindlint.toml")
    client.shows("mindlint.toml", "config")
    repo.write({"mindlint.toml": "\n\nall = 3"})
    client.wait("mindlint.toml", lambda found: found and found[0]["range"]["start"]["line"] == 2)
    repo.write({"mindlint.toml": ""})
    client.shows("mindlint.toml")
    (message,) = client.sent("window/showMessage")
    assert "checks nothing" in message["message"]


def test_a_damaged_baseline_is_a_fault_on_its_own_file(repo, start):
    repo.write({"CLAUDE.md": BAD, "AGENTS.md": ""}).run("check", "--write-baseline")
    (baseline,) = (path.name for path in repo.root.glob("*baseline*"))
    client = start(WATCHING)
    client.open("CLAUDE.md")
    client.shows("CLAUDE.md")
    repo.write({baseline: "{", "AGENTS.md": BAD})
    client.changed(baseline, "AGENTS.md")
    client.shows(baseline, "config"), client.shows("AGENTS.md", "ref/link")
    assert client.shows("CLAUDE.md") == []
