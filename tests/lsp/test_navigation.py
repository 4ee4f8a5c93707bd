import pytest

from tests.secrets.made_up import made_up
from tests.support.client import Client
from tests.support.repo import Repo
from tests.support.sessions import MIND, RESULT, session

KEY = made_up("ghp_", 36)
CONFIG = """
[[pack]]
files = ["prompts/*.md"]
id = 'P\\d'
depends = ["Needs"]

[[constant]]
name = "CAP"
source = "limits.json :: cap"
"""
FILES = {
    **session(),
    "mindlint.toml": CONFIG,
    "limits.json": '{\n"cap": 20\n}',
    "src/a.py": f"a = 1\nthird = '{KEY}'\n",
    "docs/guide.md": "# Guide\n\n## 2. Setup\n\nInstall it.\n\n## 3. Other\n\nNot this.\n",
    "src/models.py": "import os\n\n\ndef pick_model():\n    pass\n",
    "Makefile": "all:\n\ncheck-all:\n\ttrue\n",
    ".claude/skills/ship-it/SKILL.md": "---\nname: ship-it\ndescription: Ships the work.\n---\n",
    "prompts/a.md": "## P1 First\n\nGoal: a\n",
    "prompts/b.md": "## P2 Second\n\nNeeds: P1, P9\n",
    "CLAUDE.md": "🚀 `src/a.py:2`\n\n🚀 [a](docs/guide.md#2-setup)\n\n🚀 `docs/guide.md` §2\n\n🚀 `CAP`\n\n🚀 `src/a.py`\n\n🚀 @docs/guide.md\n",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    started = Client([Repo(tmp_path_factory.mktemp("features")).write(FILES).root])
    yield started
    started.stop()


def opened(client, name, text=None):
    client.open(name, text)
    return client.wait(name)


@pytest.mark.parametrize(
    ("name", "line", "column", "target", "shown"),
    [
        ("CLAUDE.md", 0, 5, ("src/a.py", 1), "third = '[secret]"),
        ("CLAUDE.md", 2, 5, ("docs/guide.md", 2), "Install it."),
        ("CLAUDE.md", 4, 20, ("docs/guide.md", 2), "Install it."),
        ("CLAUDE.md", 6, 5, ("limits.json", 1), "CAP = 20"),
        ("CLAUDE.md", 8, 5, ("src/a.py", 0), "src/a.py"),
        ("CLAUDE.md", 10, 5, ("docs/guide.md", 0), "# Guide"),
        ("prompts/b.md", 2, 8, ("prompts/a.md", 0), "P1 First"),
        ("prompts/b.md", 0, 4, ("prompts/b.md", 0), "depends on: P1, P9 (unknown)"),
        (MIND, 32, 25, (RESULT, 0), "ĐẠT"),
    ],
)
def test_hover_and_definition(client, name, line, column, target, shown):
    opened(client, name)
    place = client.request("definition", name, line, column)
    assert (place["uri"], place["range"]["start"]["line"]) == (client.uri(target[0]), target[1])
    text = client.request("hover", name, line, column)["contents"]["value"]
    assert (shown in text, KEY in text) == (True, False)


def test_links(client):
    opened(client, "CLAUDE.md")
    targets = [link["target"].rpartition("/")[2] for link in client.request("documentLink", "CLAUDE.md")]
    assert targets == ["a.py#L2", "guide.md#L3", "guide.md#L3", "limits.json#L2", "a.py", "guide.md"]


@pytest.mark.parametrize(
    ("name", "line", "lines"),
    [
        ("docs/guide.md", 2, {2, 4}),
        ("docs/guide.md", 4, {2, 4, 10}),
        ("docs/guide.md", 6, set()),
        ("prompts/a.md", 0, {2}),
    ],
)
def test_references(client, name, line, lines):
    opened(client, name)
    found = client.request("references", name, line, 8, context={"includeDeclaration": False})
    assert {place["range"]["start"]["line"] for place in found} == lines


def test_symbols(client):
    for name, outline in ((MIND, ("MIND-0 — 2026-03-02T09:30", [*"ABCDE"])), ("prompts/a.md", ("P1 First", ["Goal"]))):
        opened(client, name)
        (symbol,) = client.request("documentSymbol", name)
        assert (symbol["name"], [child["name"] for child in symbol["children"]]) == outline


def test_navigation_can_be_switched_off(start):
    capabilities = start(navigation=False).capabilities
    assert ("hoverProvider" in capabilities, "codeActionProvider" in capabilities) == (False, True)


@pytest.mark.parametrize(
    ("text", "target", "shown"),
    [
        ("Call `pick_model()`.", ("src/models.py", 3), "def pick_model"),
        ("Run `make check-all`.", ("Makefile", 2), "check-all:"),
        ("Then `/ship-it` ends it.", (".claude/skills/ship-it/SKILL.md", 0), "Ships the work."),
    ],
)
def test_a_symbol_a_command_and_a_skill_lead_to_their_definitions(client, text, target, shown):
    opened(client, "AGENTS.md", text + "\n")
    place = client.request("definition", "AGENTS.md", 0, 12)
    assert (place["uri"], place["range"]["start"]["line"]) == (client.uri(target[0]), target[1])
    assert shown in client.request("hover", "AGENTS.md", 0, 12)["contents"]["value"]
    client.close("AGENTS.md")


def test_a_drifted_citation_leads_to_where_its_code_is_now(repo, start):
    code = "".join(f"value_{number} = {number}\n" for number in range(20))
    repo.write({"CLAUDE.md": "See `src/a.py:5`.\n", "src/a.py": code}).commit().write(
        {"src/a.py": "import os\n" * 10 + code}
    )
    client = start()
    client.open("CLAUDE.md")
    assert client.request("definition", "CLAUDE.md", 0, 8)["range"]["start"]["line"] == 14
    assert "src/a.py:15\n```\n```py\nvalue_4" in client.request("hover", "CLAUDE.md", 0, 8)["contents"]["value"]
