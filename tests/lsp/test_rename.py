import pytest

from tests.support.client import FULL, Client, applied
from tests.support.repo import Repo
from tests.support.sessions import CONTEXT, MIND, RESULT, block, session

CODE = "export const limit = 1;\n" * 9
HOOK = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh src/stop.sh"}]}]}}\n'
TREE = "```\nsrc/\n├── queue.ts\n└── stop.sh\n```\n"
PACKS = "[[pack]]\nfiles = ['prompts/*.md']\nid = 'P\\d'\ndepends = ['Needs']\n"
PACKS += "[[pack]]\nfiles = ['tasks/*.md']\nunit = 'file'\nid = 'T\\d'\n"
FILES = {
    **session(block(1), block(0)),
    CONTEXT: f"> anh: xem `{RESULT}`\n",
    "mindlint.toml": PACKS,
    "src/queue.ts": CODE,
    "src/stop.sh": "true\n",
    ".claude/settings.json": HOOK,
    "CLAUDE.md": f"@docs/guide.md\n\nSee `src/queue.ts:3`, `queue.ts` and `src/*.ts`.\n\n{TREE}",
    "pkg/AGENTS.md": "🚀 [`../src/queue.ts`](../src/queue.ts#L2)\r\n",
    "README.md": "[a](docs/guide.md#2-setup), [b](docs/guide.md#notes-1), [c](docs/guide.md#c%C3%A0i), [d](docs/my%20notes.md)\n",
    "AGENTS.md": "`docs/guide.md` §2, `docs/guide.md` §3, and docs/guide.md :: Cài comes first\n",
    "CHANGELOG.md": "Added `src/queue.ts` and [it](docs/guide.md#2-setup).\n",
    "docs/guide.md": "# Guide\n\n## 2. Setup\n\n## 3. Use\n\n## Notes\n\n## Notes\n\n## Cài\n\n[a](#2-setup) [b](../src/queue.ts) [c](later.md) [d](..)\n",
    "docs/my notes.md": "",
    "prompts/a.md": "## P1 First\n",
    "prompts/b.md": "## P2 Second\n\nNeeds: P1\n\nSee [P1](a.md#p1-first), not P10.\n",
    "tasks/T1.md": "# T1 One\n",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    root = Repo(tmp_path_factory.mktemp("rename")).write(FILES).root
    started = Client([root], {**FULL, "general": {"positionEncodings": ["utf-32"]}})
    yield started
    started.stop()


def texts_after(client, edit):
    """Of the files that the edit changes."""
    names = {client.uri(name): name for name in FILES}
    return {names[uri]: applied(FILES[names[uri]], edits) for uri, edits in edit["changes"].items()} if edit else {}


def replaced(changes):
    texts = {}
    for name, old, new in changes:
        assert old in FILES[name]
        texts[name] = texts.get(name, FILES[name]).replace(old, new)
    return texts


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        (
            "src/queue.ts",
            "src/jobs.ts",
            [(name, "queue.ts", "jobs.ts") for name in ("CLAUDE.md", "pkg/AGENTS.md", "docs/guide.md")],
        ),
        (
            "src",
            "lib",
            [
                (name, "src/", "lib/")
                for name in ("CLAUDE.md", "pkg/AGENTS.md", "docs/guide.md", ".claude/settings.json")
            ],
        ),
        (
            "docs/guide.md",
            "docs/more/guide.md",
            [
                *[(name, "docs/guide", "docs/more/guide") for name in ("CLAUDE.md", "README.md", "AGENTS.md")],
                ("docs/guide.md", "(..", "(../.."),
                ("docs/guide.md", "(later", "(../later"),
            ],
        ),
        ("docs/my notes.md", "docs/our notes.md", [("README.md", "my%20", "our%20")]),
        ("pkg", "app", []),
        ("src", "../elsewhere", []),
    ],
)
def test_a_move_mends_all_that_points_there_but_records(client, old, new, changes):
    edit = client.ask("workspace/willRenameFiles", files=[{"oldUri": client.uri(old), "newUri": client.uri(new)}])
    assert texts_after(client, edit) == replaced(changes)


def test_of_a_session_only_the_top_block_is_mended(client):
    edit = client.ask(
        "workspace/willRenameFiles", files=[{"oldUri": client.uri("runs/r1"), "newUri": client.uri("runs/r2")}]
    )
    assert texts_after(client, edit) == {MIND: FILES[MIND].replace("runs/r1", "runs/r2", 1)}


def test_a_move_mends_the_unsaved_text(client):
    client.open("README.md", text := "New.\n\n[d](docs/my%20notes.md)\n")
    files = [{"oldUri": client.uri("docs/my notes.md"), "newUri": client.uri("notes.md")}]
    (edits,) = client.ask("workspace/willRenameFiles", files=files)["changes"].values()
    client.close("README.md")
    assert applied(text, edits) == "New.\n\n[d](notes.md)\n"


def rename(client, name, line, column, new_name):
    client.open(name)
    position = {"line": line, "character": column}
    return client.response(
        "textDocument/rename", textDocument={"uri": client.uri(name)}, position=position, newName=new_name
    )


GUIDE = "docs/guide.md"
NEW_ID = [
    ("prompts/a.md", "P1", "P7"),
    *[("prompts/b.md", *pair) for pair in [("P1\n", "P7\n"), ("[P1]", "[P7]"), ("#p1", "#p7")]],
]


@pytest.mark.parametrize(
    ("name", "line", "column", "new_name", "changes"),
    [
        (
            GUIDE,
            2,
            5,
            "4. Install",
            [
                (GUIDE, "2. Setup", "4. Install"),
                (GUIDE, "#2-setup", "#4-install"),
                ("README.md", "#2-setup", "#4-install"),
                ("AGENTS.md", "§2", "§4"),
            ],
        ),
        (GUIDE, 6, 5, "Hints", [(GUIDE, "Use\n\n## Notes", "Use\n\n## Hints"), ("README.md", "#notes-1", "#notes")]),
        (
            GUIDE,
            10,
            0,
            "Gỡ",
            [(GUIDE, "Cài", "Gỡ"), ("README.md", "c%C3%A0i", "g%E1%BB%A1"), ("AGENTS.md", "Cài", "Gỡ")],
        ),
        ("prompts/b.md", 2, 8, "P7", NEW_ID),
        ("prompts/a.md", 0, 8, "P7 First", NEW_ID),
    ],
)
def test_a_heading_or_an_id_takes_its_references_along(client, name, line, column, new_name, changes):
    assert texts_after(client, rename(client, name, line, column, new_name)["result"]) == replaced(changes)


@pytest.mark.parametrize(
    ("name", "new_name", "reason"),
    [
        ("prompts/a.md", "P2", "has a P2 already"),
        ("prompts/a.md", "Q1", "does not fit"),
        ("tasks/T1.md", "T2", "rename tasks/T1.md"),
        (GUIDE, " ", "is not empty"),
    ],
)
def test_a_name_that_cannot_be_given_is_refused_with_the_reason(client, name, new_name, reason):
    error = rename(client, name, 0, 3, new_name)["error"]
    assert (error["code"], reason in error["message"]) == (-32803, True)


def test_only_a_title_or_an_id_can_be_renamed(client):
    client.open(GUIDE)
    assert client.request("prepareRename", GUIDE, 2, 0)["start"] == {"line": 2, "character": 3}
    assert client.request("prepareRename", GUIDE, 1, 0) is None


@pytest.mark.parametrize(
    ("name", "text", "mended"),
    [
        (".kiro/steering/a.md", "#[[file:docs/api.md]]\n", "#[[file:docs/the api.md]]\n"),
        (".claude/rules/a.md", "@../../docs/api.md\n", "@../../docs/the\\ api.md\n"),
    ],
)
def test_an_import_is_mended_as_its_harness_reads_it(repo, start, name, text, mended):
    repo.write({name: text, "docs/api.md": ""})
    client = start()
    files = [{"oldUri": client.uri("docs/api.md"), "newUri": client.uri("docs/the api.md")}]
    (edits,) = client.ask("workspace/willRenameFiles", files=files)["changes"].values()
    assert applied(text, edits) == mended


def test_a_report_that_gives_its_date_is_left_alone(repo, start):
    text = "# Leak\n\n{}\n\nSee `src/a.py`.\n"
    repo.write({"src/a.py": "", "docs/leak.md": text.format("Date: 2026-05-25"), "docs/guide.md": text.format("Now.")})
    client = start()
    files = [{"oldUri": client.uri("src/a.py"), "newUri": client.uri("src/b.py")}]
    assert list(client.ask("workspace/willRenameFiles", files=files)["changes"]) == [client.uri("docs/guide.md")]
