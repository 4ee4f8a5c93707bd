import pytest

PACK = "[[pack]]\nname = 'a \"b\"'\nfiles = ['p.md']\nid = 'P\\d'\ndepends = ['needs']\nboundary = 'Scope'\n"
BOUNDARY = (
    "## P1\n\n**Scope**:\n- ✅ `src/a.py` and its tests, `new/*.py`\n- ❌ Never:\n  - `src/`, `lock.json`\n\n## P2\n"
)


def test_the_graph(repo):
    repo.write({"mindlint.toml": PACK, "p.md": "## P1\n\n## P2 (needs P1)\n\n## P3\n"})
    assert repo.run("graph", "--format", "json").json == {
        "packs": [{"name": 'a "b"', "batches": [["P1", "P3"], ["P2"]]}]
    }
    assert repo.run("graph").out.splitlines()[1:] == ["  1. P1, P3", "  2. P2"]
    mermaid = repo.run("graph", "--format", "mermaid").out
    assert ('["a #34;b#34;"]' in mermaid, "p0_0 --> p0_1" in mermaid) == (True, True)
    outcome = repo.write({"p.md": "## P1 (needs P1)\n"}).run("graph")
    assert (outcome.code, "cycle: P1" in outcome.out) == (1, True)


@pytest.mark.parametrize(
    ("change", "code", "said"),
    [
        ({"src/a.py": "new\n", "new/b.py": ""}, 0, "2 allowed"),
        ({"src/b.py": "b\r\n"}, 0, "0 files"),
        ({"tests/a.py": ""}, 0, "tests/a.py: warning"),
        ({"src/b.py": "new\n"}, 1, "- `src/`, `lock.json`"),
        ({"web/lock.json": ""}, 1, "web/lock.json: error"),
    ],
)
def test_scope(repo, change, code, said):
    repo.write({"mindlint.toml": PACK, "p.md": BOUNDARY, "src/a.py": "a\n", "src/b.py": "b\n"}).commit()
    outcome = repo.write(change).run("scope", "P1")
    assert (outcome.code, said in outcome.out) == (code, True), outcome


def test_scope_since_a_commit_and_its_errors(repo):
    repo.write({"mindlint.toml": PACK, "p.md": BOUNDARY, "src/b.py": ""}).commit().remove("src").commit()
    codes = [
        repo.run("scope", *arguments).code
        for arguments in (["P1"], ["P1", "--since", "HEAD~"], ["P9"], ["P1", "--since", "x"], ["P2"])
    ]
    assert codes == [0, 1, 2, 2, 3]


@pytest.mark.parametrize(
    "boundary",
    [
        "- `src/b.py` ❌",
        "❌ Deny\n\n- `src/b.py`",
        "- ❌ `src/`\n- Note: `src/b.py` is fragile\n- ✅ `src/a.py`",
        "- allow: src/a.py; deny: src/b.py",
        "- ❌ 不改 src/中文.py 和src/b.py",
        "- deny: `src/{b,c}.py`",
        "- deny: `{lib,src}/{b,c}.py`",
        "- allow: `s*.py`\n- deny: `**/b.py`",
    ],
)
def test_ways_to_write_a_boundary(repo, boundary):
    repo.write({"mindlint.toml": PACK, "p.md": f"## P1\n\n**Scope**:\n\n{boundary}\n"}).commit()
    assert [repo.write({name: ""}).run("scope", "P1").code for name in ("src/a.py", "src/b.py")] == [0, 1]


def batches(repo, *flags):
    return repo.run("graph", "--format", "json", *flags).json["packs"][0]["batches"]


@pytest.mark.parametrize(
    ("first", "second", "overlap"),
    [
        ("`src/a.py`", "`a.py`", True),
        ("`src/`", "`src/new.py`", True),
        ("`src/*.py`", "`src/a.*`", True),
        ("`new.py`", "`./new.py`", True),
        ("`src/a.py`", "`lib/a.py`", False),
        ("`src/a.py`", "❌ `src/a.py`", False),
        ("`run()` in `b.py`", "`run()` in `c.py`", False),
    ],
)
def test_units_that_share_a_file(repo, first, second, overlap):
    text = f"## P1\n\nScope: {first}\n\n## P2\n\nScope: {second}\n\n## P3 (needs P2)\n"
    repo.write({"mindlint.toml": PACK, "p.md": text, "src/a.py": ""})
    assert batches(repo, "--no-overlap") == ([["P1"], ["P2"], ["P3"]] if overlap else [["P1", "P2"], ["P3"]])


def test_a_unit_that_names_no_file_is_not_passed_as_free_of_overlap(repo):
    repo.write({"mindlint.toml": PACK, "p.md": "## P1\n\nScope: `a.py`\n\n## P2\n\nScope: the parser\n", "a.py": ""})
    assert repo.run("graph", "--no-overlap").out.splitlines()[-1].endswith("no overlap can be seen: P2")


@pytest.mark.parametrize(
    "between",
    [
        {"P2-notes.md": "needs: P1\n"},
        {"INDEX.md": "| Id | needs |\n|-|-|\n| P2 | P1 |\n"},
    ],
)
def test_order_runs_through_an_id_with_no_unit(repo, between):
    config = PACK.replace("p.md", "*.md") + "index = 'INDEX.md'\n"
    assert batches(repo.write({"mindlint.toml": config, "p.md": "## P3 (needs P2)\n\n## P1\n", **between})) == [
        ["P1"],
        ["P3"],
    ]


@pytest.mark.parametrize(
    ("boundary", "code"),
    [
        ("- ❌ **本段禁止修改任何文件**。`git status` 不变。\n- ✅ 允许只读搜索", 1),
        ("Do not modify any file.", 1),
        ("Không được sửa bất kỳ tệp nào.", 1),
        ("None (read-only).", 1),
        ("- ✅ `b.py`\n- ❌ everything else", 1),
        ("- `a.py`\n- ❌ everything else", 0),
        ("- ❌ any file in `lib/`", 0),
        ("- ❌ never delete any file", 0),
        ("- ❌ 禁止删除任何文件", 0),
    ],
)
def test_a_boundary_that_forbids_any_change(repo, boundary, code):
    repo.write({"mindlint.toml": PACK, "p.md": f"## P1\n\n**Scope**:\n\n{boundary}\n"}).commit()
    assert repo.write({"a.py": ""}).run("scope", "P1").code == code


def test_a_strict_scope(repo):
    repo.write({"mindlint.toml": PACK, "p.md": BOUNDARY}).commit()
    assert [repo.write({name: ""}).run("scope", "P1", "--strict").code for name in ("new/a.py", "b.py")] == [0, 1]


def test_a_boundary_takes_brackets_as_part_of_a_name(repo):
    repo.write({"mindlint.toml": PACK, "p.md": "## P1\n\n**Scope**:\n\n- deny: `app/[id]/`\n"}).commit()
    assert [repo.write({name: ""}).run("scope", "P1").code for name in ("app/i/a.ts", "app/[id]/a.ts")] == [0, 1]


def test_a_unit_is_not_blamed_for_what_its_base_branch_did_meanwhile(repo):
    repo.write({"mindlint.toml": PACK, "p.md": BOUNDARY, "src/b.py": ""}).commit().git("branch", "unit")
    repo.write({"src/b.py": "new\n"}).commit().git("checkout", "-q", "unit")
    assert repo.run("scope", "P1", "--since", "main").code == 0


def test_a_unit_that_may_change_nothing_overlaps_with_nothing(repo):
    units = "## P1\n\n**Scope**: Do not modify any file.\n\n## P2\n\n**Scope**: the parser\n"
    assert "can be seen: P2\n" in repo.write({"mindlint.toml": PACK, "p.md": units}).run("graph", "--no-overlap").out
