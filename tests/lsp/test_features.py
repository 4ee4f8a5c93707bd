import json

import pytest

from tests.secrets.made_up import made_up
from tests.support.client import Client
from tests.support.repo import Repo
from tests.support.sessions import MIND, RESULT, block, session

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
    "prompts/a.md": "## P1 First\n\nGoal: a\n",
    "prompts/b.md": "## P2 Second\n\nNeeds: P1\n",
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


def applied(text, edits):
    lines = text.split("\n")
    for edit in sorted(edits, key=lambda edit: tuple(edit["range"]["start"].values()), reverse=True):
        (line, start), (_, end) = (edit["range"][side].values() for side in ("start", "end"))
        lines[line] = lines[line][:start] + edit["newText"] + lines[line][end:]
    return "\n".join(lines)


def offers(client, name, found, **context):
    actions = client.request("codeAction", name, range=found["range"], context={"diagnostics": [found], **context})
    return {action["title"]: action["edit"]["changes"][client.uri(name)] for action in actions}


@pytest.mark.parametrize(
    ("name", "line", "column", "target", "shown"),
    [
        ("CLAUDE.md", 0, 5, ("src/a.py", 1), "third = '****"),
        ("CLAUDE.md", 2, 5, ("docs/guide.md", 2), "Install it."),
        ("CLAUDE.md", 4, 20, ("docs/guide.md", 2), "Install it."),
        ("CLAUDE.md", 6, 5, ("limits.json", 1), "CAP = 20"),
        ("CLAUDE.md", 8, 5, ("src/a.py", 0), "src/a.py"),
        ("CLAUDE.md", 10, 5, ("docs/guide.md", 0), "# Guide"),
        ("prompts/b.md", 2, 8, ("prompts/a.md", 0), "P1 First"),
        ("prompts/b.md", 0, 4, ("prompts/b.md", 0), "depends on: P1"),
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


@pytest.mark.parametrize(
    ("name", "text", "label"),
    [
        ("CLAUDE.md", "[a](docs/g|", "guide.md"),
        ("CLAUDE.md", "See `s|", "src/"),
        ("CLAUDE.md", "[a](docs/guide.md#|", "2-setup"),
        ("CLAUDE.md", "<!-- mindlint: disable-line ref/|", "ref/path"),
        ("prompts/b.md", "## P2\n\nNeeds: P|", "P1"),
        (MIND, block(0, d="- một [|"), "treo-chờ-anh"),
        (MIND, "<!-- MIND-TOP -->\n\n## M|\n\n" + block(0), "## MIND-1"),
    ],
)
def test_completion(client, name, text, label):
    opened(client, name, text.replace("|", ""))
    *above, before = text.partition("|")[0].split("\n")
    assert label in [item["label"] for item in client.request("completion", name, len(above), len(before))]


def test_symbols(client):
    for name, outline in ((MIND, ("MIND-0 — 2026-03-02T09:30", [*"ABCDE"])), ("prompts/a.md", ("P1 First", ["Goal"]))):
        opened(client, name)
        (symbol,) = client.request("documentSymbol", name)
        assert (symbol["name"], [child["name"] for child in symbol["children"]]) == outline


def test_the_four_labels_and_no_suppression_in_a_session(client):
    text = block(0, d="- **Một** ý")
    actions = offers(client, MIND, opened(client, MIND, text)[0])
    assert len(actions) == 5
    assert "- **Một** [gần-chốt] ý" in applied(text, actions["Label it gần-chốt"])


@pytest.mark.parametrize(
    "text",
    [
        "[a](gone.md)  \nb",
        "# [a](gone.md)",
        "[a]: gone.md",
        "| a |\n|---|\n| [a](gone.md) |",
        f"- a\n\n  ```\n  {KEY}\n  ```",
        "```\nopen",
        f"---\nk: {KEY}\n---",
    ],
)
def test_a_suppression_works_wherever_it_is_offered(client, text):
    (found,) = opened(client, "CLAUDE.md", text + "\n")
    actions = offers(client, "CLAUDE.md", found)
    assert KEY not in json.dumps(actions)
    assert opened(client, "CLAUDE.md", applied(text + "\n", actions[f"Suppress {found['code']} on this line"])) == []


def test_fix_all_applies_only_safe_fixes(client):
    text = "[a](SRC/a.py) [b](#nowhere) c\u200b\n"
    (edits,) = offers(client, "CLAUDE.md", opened(client, "CLAUDE.md", text)[0], only=["source.fixAll"]).values()
    assert applied(text, edits) == "[a](src/a.py) [b](#nowhere) c\n"


def test_navigation_can_be_switched_off(start):
    capabilities = start(navigation=False).capabilities
    assert ("hoverProvider" in capabilities, "codeActionProvider" in capabilities) == (False, True)
