"""`‸` marks the cursor."""

import pytest

from tests.support.client import FULL, Client, applied
from tests.support.repo import Repo
from tests.support.sessions import EMPTY, HEADER, MIND, block, session

PACK, GUIDE = "prompts/b.md", "docs/guide.md"
FILES = {
    **session(),
    "mindlint.toml": "[[pack]]\nfiles = ['prompts/*.md']\nid = 'P\\d'\ndepends = ['Needs']\n",
    "CLAUDE.md": "",
    "README.md": "",
    "test.md": "",
    ".claude/WAL.md": "wf: runs/r1\n",
    "docs/my notes.md": "# Notes\n\n## Ideas\n",
    "docs/100%.md": "",
    "docs/plain.md": "# Plain\n",
    GUIDE: "# Guide\n\n## 2. Setup\n\n## 3. Other\n\n### 3.1 More\n",
    "prompts/a.md": "## P1 First\n",
    PACK: "## P2 Second\n",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    root = Repo(tmp_path_factory.mktemp("completion")).write(FILES).root
    started = Client([root], {**FULL, "general": {"positionEncodings": ["utf-32"]}})
    yield started
    started.stop()


def offered(client, name, text, *, unasked=False):
    client.open(name, text.replace("‸", ""))
    *above, before = text.partition("‸")[0].split("\n")
    context = {"triggerKind": 2, "triggerCharacter": before[-1]} if unasked else {"triggerKind": 1}
    items = client.request("completion", name, len(above), len(before), context=context)
    client.close(name)
    return {item["label"]: item for item in items}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("CLAUDE.md", "```‸"),
        ("CLAUDE.md", "See `‸"),
        ("CLAUDE.md", "See `te‸"),
        ("CLAUDE.md", "Ping @‸"),
        ("CLAUDE.md", "Ping @test‸"),
        ("CLAUDE.md", "Either docs/‸"),
        ("CLAUDE.md", "Call `handlers[0](‸"),
        ("CLAUDE.md", "```js\nhandlers[0](‸\n```"),
        ("CLAUDE.md", "Run `GET /‸"),
        ("CLAUDE.md", "See `/‸"),
        ("CLAUDE.md", "[a](https:/‸"),
        ("CLAUDE.md", "<!-- mindlint: disable-line ref -- made by CI and/‸"),
        ("CLAUDE.md", "<!-- mindlint: disable-line ref‸"),
        ("README.md", "[a](docs/‸"),
        (PACK, "## P2\n\nCall search(‸"),
        (PACK, "## P2\n\nNeeds: P‸"),
        (MIND, block(0, d="- **Ngôn ngữ** viết bằng C#‸")),
        (MIND, block(0, d="- **Ai** hỏi em/‸")),
        (MIND, block(0, d="- **Mảng** dùng a[‸")),
        (MIND, block(0, d="- **Tên** [gần-chốt] xem [‸")),
        (MIND, block(0, a="Xong (‸")),
        (MIND, block(0, e="- ĐẠT/‸")),
        (MIND, HEADER + "#‸\n\n" + block(0)),
    ],
)
def test_no_list_opens_by_itself_in_prose(client, name, text):
    assert offered(client, name, text, unasked=True) == {}


@pytest.mark.parametrize(
    ("name", "text", "label", "after"),
    [
        ("CLAUDE.md", "[a](‸)", "docs/", "[a](docs/)"),
        ("CLAUDE.md", "[a](docs/‸)", "my notes.md", "[a](docs/my%20notes.md)"),
        ("CLAUDE.md", "[a](docs/guide.md#‸)", "2-setup", "[a](docs/guide.md#2-setup)"),
        ("CLAUDE.md", "See `docs/‸`", "guide.md", "See `docs/guide.md`"),
        ("CLAUDE.md", "Read @docs/‸", "my notes.md", "Read @docs/my\\ notes.md"),
        ("CLAUDE.md", "See `docs/guide.md` §‸", "3", "See `docs/guide.md` §3"),
        ("CLAUDE.md", "See [it](docs/plain.md) §‸", "Plain", "See [it](docs/plain.md) §Plain"),
        ("CLAUDE.md", "<!-- mindlint: disable-line ref/‸", "ref/path", "<!-- mindlint: disable-line ref/path"),
        (MIND, block(0, d="- **Tên** [‸"), "gần-chốt", block(0, d="- **Tên** [gần-chốt]")),
        (MIND, block(0, d="- **Tên** [‸] ý"), "gần-chốt", block(0, d="- **Tên** [gần-chốt] ý")),
        (MIND, block(0, e="- ĐẠT → runs/‸"), "r1/", block(0, e="- ĐẠT → runs/r1/")),
        (MIND, block(0, e="- [ĐẠT](runs/r1/‸)"), "review.md", block(0, e="- [ĐẠT](runs/r1/review.md)")),
        (MIND, block(0, a="(‸)"), EMPTY, block(0, a=EMPTY)),
    ],
)
def test_a_list_opens_by_itself_where_its_subject_is_being_typed(client, name, text, label, after):
    item = offered(client, name, text, unasked=True)[label]
    assert applied(text.replace("‸", ""), [item["textEdit"]]) == after


@pytest.mark.parametrize(
    ("name", "text", "label", "after"),
    [
        (PACK, "## P2\n\nNeeds: P1和P‸", "P2", "## P2\n\nNeeds: P1和P2"),
        (PACK, "## P2\n\nNeeds: P1-p‸ too", "P2", "## P2\n\nNeeds: P1-P2 too"),
        (PACK, "## P2\n\n依赖‸", "P1", "## P2\n\n依赖P1"),
        ("README.md", "See `d‸", "docs/", "See `docs/"),
        (MIND, block(0, d="- **Tên** [dang‸"), "đang-cãi", block(0, d="- **Tên** [đang-cãi]")),
        (MIND, block(0, d="- 名字gần-c‸"), "gần-chốt", block(0, d="- 名字gần-chốt")),
        (MIND, block(0, e="- ĐẠT→ru‸"), "runs/", block(0, e="- ĐẠT→runs/")),
        (MIND, block(0, e="- ĐẠT → ‸"), "runs/r1/", block(0, e="- ĐẠT → runs/r1/")),
        (MIND, block(0, e="- [ĐẠT](‸)"), "runs/r1/", block(0, e="- [ĐẠT](runs/r1/)")),
        (MIND, block(0, a="tro‸"), EMPTY, block(0, a=EMPTY)),
    ],
)
def test_a_completion_replaces_only_what_it_completes(client, name, text, label, after):
    item = offered(client, name, text)[label]
    assert applied(text.replace("‸", ""), [item["textEdit"]]) == after


def test_a_label_is_matched_with_or_without_accents(client):
    assert offered(client, MIND, block(0, d="- a [‸"))["đang-cãi"]["filterText"] == "dang-cai đang-cãi"
    assert offered(client, MIND, block(0, d="- a [đa‸"))["đang-cãi"]["filterText"] == "đang-cãi dang-cai"


def test_a_label_leaves_the_cursor_past_its_bracket(client):
    edit = offered(client, MIND, block(0, d="- a [‸]"))["đang-cãi"]["textEdit"]
    assert (edit["newText"], edit["range"]["end"]["character"]) == ("đang-cãi]", len("- a []"))


def test_a_full_stop_after_a_section_s_number_matches_no_subsection(client):
    assert offered(client, "CLAUDE.md", "`docs/guide.md` §‸")["3.1"]["filterText"] == "31"
    assert offered(client, "CLAUDE.md", "`docs/guide.md` §3.‸")["3.1"]["filterText"] == "3.1"


def test_a_folder_opens_its_next_level(client):
    items = offered(client, "CLAUDE.md", "[a](‸)")
    assert (items["docs/"]["command"]["command"], "command" in items["test.md"]) == (
        "editor.action.triggerSuggest",
        False,
    )


@pytest.mark.parametrize("heading", ["## M‸IND-1", "## MIND-‸1", "## MIND-1‸", "‸## MIND-1"])
def test_the_next_block_is_not_offered_in_a_block_s_heading(client, heading):
    assert offered(client, MIND, HEADER + block(1).replace("## MIND-1 — 2026-03-02T09:30", heading) + block(0)) == {}


@pytest.mark.parametrize("typed", ["##", "## M", "## MIND-1"])
def test_the_next_block_is_a_snippet_that_starts_in_a(client, typed):
    item = offered(client, MIND, f"{HEADER}{typed}‸\n\n{block(0)}", unasked=True)["## MIND-1"]
    lines = [line for line in item["textEdit"]["newText"].split("\n") if line]
    assert (item["insertTextFormat"], lines[1][:5], lines[2], lines[-1]) == (
        2,
        "### A",
        f"${{1:{EMPTY}}}",
        f"${{5:{EMPTY}}}",
    )


def test_beside_a_markdown_server_nothing_is_offered_twice(repo, start):
    repo.write(
        {
            **FILES,
            "tasks.md": "- P7 Task\n",
            "mindlint.toml": FILES["mindlint.toml"] + "[[pack]]\nfiles = ['tasks.md']\nid = 'P\\d'\nunit = 'item'\n",
        }
    )
    client = start(besideMarkdownServer=True)
    assert offered(client, "CLAUDE.md", "[a](docs/guide.md#‸") == offered(client, "CLAUDE.md", "[a](docs/‸") == {}
    assert "guide.md" in offered(client, "CLAUDE.md", "`docs/‸")
    for name, outline in ((MIND, []), (PACK, []), ("tasks.md", ["P7 Task"])):
        client.open(name)
        assert [symbol["name"] for symbol in client.request("documentSymbol", name)] == outline
    client.open("CLAUDE.md", "[a](docs/guide.md)")
    assert "# Guide" in client.request("hover", "CLAUDE.md", 0, 6)["contents"]["value"]


def test_a_completed_link_has_what_would_change_its_meaning_escaped(client):
    assert offered(client, "CLAUDE.md", "[a](docs/‸")["100%.md"]["textEdit"]["newText"] == "100%25.md"
