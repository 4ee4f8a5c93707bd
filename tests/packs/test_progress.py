import pytest

from mindlint.db.snapshot import Snapshot
from mindlint.packs.naming import places_naming
from mindlint.packs.pack import packs
from mindlint.packs.progress import history_spans

CONFIG = """\
[[pack]]
files = ["p/*.md"]
id = 'P\\d+'
fields = ["Goal"]
depends = ["Needs"]
index = "INDEX.md"
done = ["✅", "DONE", "[x]", "完成"]
"""


def is_done(repo, unit, index="- P1\n"):
    repo.write({"mindlint.toml": CONFIG, "p/a.md": unit, "INDEX.md": index})
    return {(): True, ("pack/field",): False}[tuple(repo.check("--select", "pack").rules)]


@pytest.mark.parametrize(
    ("unit", "done"),
    [
        ("## P1 ✅ cache", True),
        ("## P1 cache DONE", True),
        ("## P1 cache (done)", True),
        ("## P1 缓存（完成）", True),
        ("## P1\n\n**Status**: Done in May", True),
        ("## P1 Done button", False),
        ("## P1 NOT DONE", False),
        ("## P1 缓存（未完成）", False),
        ("## P1\n\n- ✅ `a.py`", False),
    ],
)
def test_a_mark_on_the_unit(repo, unit, done):
    assert is_done(repo, unit + "\n") is done


@pytest.mark.parametrize(
    ("index", "done"),
    [
        ("- [x] P1", True),
        ("| Id | Note |\n|-|-|\n| P1 | ✅ |", True),
        ("| | Id |\n|-|-|\n| [x] | P1 |", True),
        ("| Id | Tests | Status |\n|-|-|-|\n| P1 | ✅ | not done |", False),
    ],
)
def test_a_mark_in_the_index(repo, index, done):
    assert is_done(repo, "## P1\n", index + "\n") is done


def test_what_is_done_is_left_out_and_counts_as_met(repo):
    text = "## P1 ✅\n\nNeeds: P2, P9\n\n## P2\n\nGoal: a\n\nNeeds: P1, P0\n"
    repo.write({"mindlint.toml": CONFIG, "p/a.md": text, "INDEX.md": "- P0 ✅\n- P2\n"})
    assert repo.check().found == []
    (order,) = repo.run("graph", "--format", "json").json["packs"]
    assert (order["batches"], order["done"]) == ([["P2"]], ["P1"])


def test_history_leaves_out_an_open_task_within_a_done_one(repo):
    text = "- [x] P1 a\n  - [ ] P2 b\n  - note\n- [ ] P3 c\n  - [x] P4 d\n"
    repo.write({"mindlint.toml": CONFIG + "unit = 'task'\n", "p/a.md": text, "INDEX.md": "- P1 a\n- P2 b\n"})
    db = Snapshot.open(str(repo.root.resolve()))

    def history(path):
        return [db.file(path).text[start:end].strip() for start, end in history_spans(db, db.file(path)).spans]

    assert history("p/a.md") == ["- [x] P1 a", "- note", "- [x] P4 d"]
    assert history("INDEX.md") == ["- P1 a"]


def test_a_done_unit_may_hold_an_old_value(repo):
    config = CONFIG + "[[constant]]\nname = 'CAP'\nsource = 'a.json :: a'\n"
    files = {"a.json": '{"a": 2}', "p/a.md": "## P1 ✅\n\nCAP = 1\n\n## P2\n\nCAP = «1»\n"}
    repo.expect("const", {"mindlint.toml": config, **files})


def test_a_mark_in_the_index_reaches_a_kept_result(repo):
    assert [is_done(repo, "## P1\n", index) for index in ("- P1\n", "- P1 ✅\n", "- P1 \n")] == [False, True, False]


def test_every_place_that_names_a_unit(repo):
    files = {
        "p/P1-a.md": "## P1\n",
        "p/b.md": "## P2\n\nNeeds: P1和P10, P7. See `P1-a.md`.\n",
        "INDEX.md": "- [P1](p/P1-a.md#P1)\n",
    }
    (pack,) = packs(Snapshot.open(str(repo.write({"mindlint.toml": CONFIG, **files}).root.resolve())))
    group = pack.group_of("p/b.md")
    places = [(file.path, span.start) for file, span in places_naming(pack, group.units["P1"])]
    assert places == [("p/P1-a.md", 3), ("p/b.md", 14), ("INDEX.md", 3)]
    assert (group.needs["P2"], group.unknown_needs("P2")) == (["P1"], ["P10", "P7"])
