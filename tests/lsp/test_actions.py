import json

import pytest

from tests.secrets.made_up import made_up
from tests.support.client import WATCHING, Client, applied
from tests.support.repo import Repo
from tests.support.sessions import FOLDER, MIND, block, session

KEY = made_up("ghp_", 36)
FIX_ALL = {"only": ["source.fixAll"]}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    files = {**session(), "CLAUDE.md": "", "src/a.py": "", "docs/a.md": "# Setup\n"}
    started = Client([Repo(tmp_path_factory.mktemp("actions")).write(files).root])
    yield started
    started.stop()


def opened(client, name, text=None):
    client.open(name, text)
    return client.wait(name)


def at(line, character):
    place = {"line": line, "character": character}
    return {"range": {"start": place, "end": place}}


def listed(client, name, found, **context):
    return client.request("codeAction", name, range=found["range"], context={"diagnostics": [], **context})


def offers(client, name, found, **context):
    return {
        action["title"]: action["edit"]["changes"][client.uri(name)]
        for action in listed(client, name, found, **context)
    }


def test_the_labels_and_no_suppression_in_a_session(client):
    text = block(0, d="- **Một** ý")
    actions = offers(client, MIND, opened(client, MIND, text)[0])
    assert all(title.startswith("Label it") for title in actions)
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


def test_a_suppression_in_json_with_comments_is_such_a_comment(client):
    (found,) = opened(client, "opencode.jsonc", text := f'{{\n  "a": "{KEY}"\n}}\n')
    mended = applied(text, offers(client, "opencode.jsonc", found)["Suppress secret/token on this line"])
    assert opened(client, "opencode.jsonc", mended) == []


def test_fix_all_applies_only_safe_fixes(client):
    text = "[a](SRC/a.py) [b](#nowhere) c\u200b\n"
    (edits,) = offers(client, "CLAUDE.md", opened(client, "CLAUDE.md", text)[0], **FIX_ALL).values()
    assert applied(text, edits) == "[a](src/a.py) [b](#nowhere) c\n"


@pytest.mark.parametrize(("column", "fixed"), [(3, 0), (28, 1), (60, 1)])
def test_the_finding_under_the_cursor_comes_first_and_no_title_repeats(client, column, fixed):
    links = ["[a](docs/a.md#setop)", "[b](docs/a.md#setop)"]
    opened(client, "CLAUDE.md", text := " and ".join(links) + " and more text\n")
    actions = listed(client, "CLAUDE.md", at(0, column))
    titles = [action["title"] for action in actions]
    assert len(set(titles)) == len(titles) == 3
    links[fixed] = links[fixed].replace("setop", "setup")
    assert applied(text, actions[0]["edit"]["changes"][client.uri("CLAUDE.md")]).startswith(" and ".join(links))


def test_an_automatic_fix_waits_until_what_it_rests_on_is_saved(repo, start):
    code = "".join(f"value_{number} = {number}\n" for number in range(20))
    text = "`value_4` is in `src/a.py:5`. c\u200b\n"
    repo.write({"CLAUDE.md": text, "src/a.py": code}).commit()
    client = start(WATCHING)
    client.open("CLAUDE.md")
    client.open("src/a.py", moved := "import os\n" * 10 + code)
    client.shows("CLAUDE.md", "ref/citation", "text/invisible")

    def after_fix_all():
        (edits,) = offers(client, "CLAUDE.md", at(0, 0), **FIX_ALL).values()
        return applied(text, edits)

    assert after_fix_all() == "`value_4` is in `src/a.py:5`. c\n"
    repo.write({"src/a.py": moved})
    client.saved("src/a.py")
    assert after_fix_all() == "`value_4` is in `src/a.py:15`. c\n"


@pytest.mark.parametrize(
    ("item", "labelled"),
    [("- **Một** [] ý", "- **Một** [gần-chốt] ý"), ("| Ý | Nhãn |\n|---|---|\n| Một | |", "| Một | gần-chốt |")],
)
def test_a_label_fills_the_place_that_waits_for_it(client, item, labelled):
    text = block(0, d=item)
    fixed = applied(text, offers(client, MIND, opened(client, MIND, text)[0])["Label it gần-chốt"])
    assert labelled.replace("[", "").replace("]", "") in fixed.replace("[", "").replace("]", "")
    assert ("[]" in fixed, opened(client, MIND, fixed)) == (False, [])


def test_a_pointer_s_help_comes_with_its_fix(client):
    text = block(0, e="- ĐẠT → `runs/r1/reveiw.md`")
    (edits,) = offers(client, MIND, opened(client, MIND, text)[0]).values()
    assert applied(text, edits) == block(0, e="- ĐẠT → `runs/r1/review.md`")


def test_a_new_block_names_its_pause_marker_and_a_quick_fix_creates_it(repo, start):
    repo.write(session())
    client = start(WATCHING)
    client.open(MIND, "##\n\n" + block(0))
    assert "_pause-1.md" in client.request("completion", MIND, 0, 2)[0]["detail"]
    client.type(MIND, block(1) + block(0))
    (found,) = client.shows(MIND, "session/block-count")
    (action,) = listed(client, MIND, found)
    assert (action["title"], "_pause-1.md" in found["message"]) == ("Create _pause-1.md", True)
    client.ask(
        "workspace/executeCommand", command=action["command"]["command"], arguments=action["command"]["arguments"]
    )
    client.shows(MIND)
    assert repo.read(f"{FOLDER}/_pause-1.md").endswith("block: MIND-1\n")


def test_no_fix_for_a_drifted_constant_leads_to_another_finding(repo, start):
    text = "Stay under `CAP` (20).\n"
    config = "[[constant]]\nname = 'CAP'\nsource = 'limits.json :: cap'\ncopies = 'forbid'\n"
    repo.write({"mindlint.toml": config, "limits.json": '{"cap": 32}', "CLAUDE.md": text})
    client = start()
    fixes = offers(client, "CLAUDE.md", opened(client, "CLAUDE.md")[0])
    assert len(fixes) > 1
    for edits in fixes.values():
        assert opened(client, "CLAUDE.md", applied(text, edits)) == []
