"""What `mindlint init` makes of packs and plans."""

import tomllib

import pytest

from tests.support.corpus import files_of


def pack_of(repo, files, *paths):
    assert repo.write(files).run("init", *paths).code == 0
    (pack,) = tomllib.loads(repo.read("mindlint.toml"))["pack"]
    return pack


def plan(ids, body="**Goal**: a\n\n**Risk**: low\n", marks="##"):
    return "".join(f"{marks} {name} Cache\n\n{body}\n" for name in ids)


def test_init_finds_a_pack_and_writes_a_config_that_fits(repo):
    files = files_of("prompts-zh-clean")
    assert repo.write(files).remove("mindlint.toml").run("init").code == 0
    (pack,) = tomllib.loads(repo.read("mindlint.toml"))["pack"]
    assert (pack["files"], pack["unit"], pack["id"]) == (["prompts/*.md"], "h2", "P\\d+[a-z]?")
    assert (pack["depends"], pack["include"], pack["index"], pack["boundary"]) == (
        ["依赖"],
        "_COMMON.md",
        "prompts/README.md",
        "改动边界",
    )
    assert {"目标", "回滚"} <= set(pack["fields"])
    assert repo.check().found == []
    assert repo.run("init").code == 3


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"## Step {n}\n\n**Goal**: a\n\n**Risk**: b\n\n" for n in range(4)),
        "".join(f"## P{n}\n\n**Goal**: a\n\n" for n in range(4)),
        "".join(f"## P{n}\n\n**Goal**: a\n\n**Risk**: b\n\n" for n in range(2)),
    ],
    ids=["no id", "one field", "two units"],
)
def test_init_writes_no_junk(repo, text):
    repo.write({"CLAUDE.md": text}).run("init")
    assert tomllib.loads(repo.read("mindlint.toml")) == {}


@pytest.mark.parametrize(
    ("ids", "pattern"),
    [
        (["Task 1:", "Task 2:", "Task 3:", "Python 3"], r"Task \d+[a-z]?"),
        (["Nhiệm vụ 1 —", "Nhiệm vụ 2 —", "Nhiệm vụ 3 —"], r"Nhiệm vụ \d+[a-z]?"),
        (["任务 1：", "任务 2：", "任务 3："], r"任务 \d+[a-z]?"),
        (["任务一：", "任务二：", "任务三："], "任务[一二三四五六七八九十]+"),
        (["第1步", "第2步", "第3步"], r"第\d+步"),
        (["1.1", "1.2", "2.1"], r"\d+\.\d+[a-z]?"),
        (["P2-B001", "P2-B002", "P2-B003"], r"P\d+-B\d+[a-z]?"),
    ],
)
def test_a_named_plan_may_be_numbered_in_any_way(repo, ids, pattern):
    pack = pack_of(repo, {"docs/plan.md": plan(ids)}, "docs/plan.md")
    assert (pack["unit"], pack["id"], pack["fields"]) == ("h2", pattern, ["Goal", "Risk"])
    assert repo.check().found == []
    assert repo.write({"docs/plan.md": plan([*ids, ids[0]])}).check().rules == ["pack/duplicate-id"]


def test_numbered_steps_far_below_a_named_folder_are_no_pack(repo):
    repo.write({"docs/guide/start.md": plan(["Step 1", "Step 2", "Step 3"]), "docs/a.md": "a\n"}).run("init", "docs")
    assert tomllib.loads(repo.read("mindlint.toml")) == {}


def test_plans_that_each_count_from_one(repo):
    files = {f"plans/{name}.md": plan(["Task 1", "Task 2", "Task 3"]) for name in "ab"}
    pack = pack_of(repo, files, "plans")
    assert (pack["files"], pack["ids"], repo.check().found) == (["plans/*.md"], "per-file", [])


def test_a_list_of_tasks(repo):
    text = "- [x] T1 Cache\n- [ ] T2 Index (depends on T1)\n- [ ] T3 Search (depends on T9)\n"
    pack = pack_of(repo, {"todo.md": text}, "todo.md")
    assert (pack["unit"], pack["done"], repo.check().rules) == ("task", ["[x]"], ["pack/dependency"])


def test_files_with_ids_in_their_front_matter(repo):
    def task(number, status, needs):
        return f"---\nid: JOB-{number}\nstatus: {status}\ndependencies:{needs}\n---\n\n# A job\n\n## Goal\n\nFast.\n"

    rows = [(1, "Done", " []"), (2, "Open", " []"), (3, "Open", "\n  - JOB-1\n  - JOB-2")]
    pack = pack_of(repo, {f"jobs/job-{row[0]} - a.md": task(*row) for row in rows}, "jobs")
    assert (pack["unit"], "Goal" in pack["fields"], repo.check().found) == ("file", True, [])
    assert repo.run("graph", "--format", "json").json["packs"][0]["batches"] == [["JOB-2"], ["JOB-3"]]


@pytest.mark.parametrize(
    ("names", "pattern"), [(["01-a", "02-b", "03-c"], r"\d{2}"), (["cache", "search", "ui"], None)]
)
def test_a_folder_of_files_with_one_shape(repo, names, pattern):
    files = {f"work/{name}.md": "# Title\n\n## Goal\n\na\n\n## Checks\n\nb\n" for name in names}
    pack = pack_of(repo, {**files, "work/README.md": "Read these in order.\n"}, "work")
    assert (pack["unit"], pack.get("id"), pack["fields"], repo.check().found) == (
        "file",
        pattern,
        ["Goal", "Checks"],
        [],
    )


def test_a_table_of_contents_and_a_running_order_are_no_units(repo):
    files = {f"prompts/P{n}.md": plan([f"P{n}"]) for n in (1, 2, 3)}
    files["prompts/ORDER.md"] = plan(["P1", "P2", "P3"], "**When**: soon\n\n**Who**: me\n")
    files["prompts/README.md"] = "| Id | Risk |\n|-|-|\n| P1 ✅ | low |\n| P2 | low |\n| P3 | low |\n"
    pack = pack_of(repo, files, "prompts")
    assert (pack["fields"], pack["index"], pack["agree"]) == (["Goal", "Risk"], "prompts/README.md", ["Risk"])
    assert (pack["done"], repo.check().found) == (["✅"], [])


def test_ids_of_other_documents_are_listed_but_no_missing_dependency(repo):
    text = plan(["F1", "F2", "F3"]) + "Like F20.\n\n**Depends on**: F30\n"
    assert pack_of(repo, {"plan.md": text}, "plan.md")["external"] == ["F20"]
    assert repo.check().rules == ["pack/dependency"]


@pytest.mark.parametrize(("text", "include"), [("Read `X.md` first.\n\n{}", "X.md"), ("{}Write `X.md`.\n", None)])
def test_a_missing_shared_file_is_required_only_if_the_units_open_with_it(repo, text, include):
    files = {f"prompts/P{n}.md": text.format(plan([f"P{n}"])) for n in (1, 2, 3)}
    assert pack_of(repo, files, "prompts").get("include") == include


def test_the_starter_gives_way_to_a_named_plan_but_a_real_config_does_not(repo):
    repo.write({"CLAUDE.md": "Be brief.\n", "a.md": plan(["A1", "A2", "A3"]), "b.md": plan(["B1", "B2", "B3"])})
    assert "mindlint init a.md" in repo.run("init").out
    codes = [repo.run("init", *arguments).code for arguments in (["a.md"], ["b.md"], ["b.md", "--accept"])]
    assert (codes, "a.md" in repo.read("mindlint.toml")) == ([0, 3, 3], True)


def test_plans_with_their_tasks_at_different_levels(repo):
    ids = ["Task 1", "Task 2", "Task 3"]
    pack = pack_of(repo, {"plans/a.md": plan(ids), "plans/b.md": plan(ids, marks="###")}, "plans")
    assert (pack.get("unit", "heading"), repo.check().found) == ("heading", [])


def test_a_date_holds_no_id_and_a_numbered_step_is_no_field(repo):
    text = "# Title\n\n## Goal\n\na\n\n## Step 1\n\nb\n\n## Depends on\n\nThe study of 2026-04-22.\n"
    pack = pack_of(repo, {f"work/0{n}-a.md": text for n in (1, 2, 3)}, "work")
    assert (pack["fields"], repo.check().found) == (["Goal", "Depends on"], [])
