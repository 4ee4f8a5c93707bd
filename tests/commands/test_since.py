"""`check --since`, and the flags that shape a report."""

import json

import pytest

from tests.secrets.made_up import made_up

CODE = "".join(f"const value{n} = {n};\n" for n in range(30))
GUIDE = "# Guide\n\n[Old](gone.md)\n\nSee `src/a.ts`.\n\n[Notes](docs/notes.md#two)\n\n`lib/b.ts:9` is hot.\n"


@pytest.fixture
def branch(repo):
    repo.write({"CLAUDE.md": GUIDE, "src/a.ts": CODE[:99], "lib/b.ts": CODE, "docs/notes.md": "# One\n\n## Two\n"})
    repo.commit().git("checkout", "-qb", "work")
    return repo


def since(repo, ref="main", *arguments):
    return [(found["path"], found["line"]) for found in repo.check("--since", ref, *arguments).found]


def test_only_what_the_change_broke_committed_or_not(branch):
    assert since(branch) == []
    assert since(branch.move("src/a.ts", "core/a.ts")) == since(branch.commit()) == [("CLAUDE.md", 5)]
    assert since(branch, "HEAD") == []


def test_it_compares_with_the_merge_base(branch):
    branch.commit().git("checkout", "-q", "main")
    branch.write({"gone.md": "Back.\n"}).commit().git("checkout", "-q", "work")
    assert since(branch) == []


def test_an_old_finding_stays_old_wherever_it_goes(branch):
    key = f"\nkey {made_up('ghp_', 36)}\n"
    branch.write({"CLAUDE.md": GUIDE + key}).commit().git("branch", "-f", "main")
    assert since(branch.write({"CLAUDE.md": "New.\n\n" + GUIDE.replace("[Old]", "See [old]") + key})) == []
    assert since(branch.remove("CLAUDE.md").write({"AGENTS.md": GUIDE + key})) == []
    assert since(branch.write({"CLAUDE.md": "@AGENTS.md\n"}).commit()) == []


def test_a_second_copy_of_an_old_fault_is_new(branch):
    assert since(branch.write({"CLAUDE.md": "Read [this](gone.md).\n" + GUIDE})) == [("CLAUDE.md", 1)]
    assert since(branch.write({"CLAUDE.md": GUIDE, "AGENTS.md": "[Old](gone.md)\n"})) == [("AGENTS.md", 1)]


def test_only_what_is_reported_is_fixed(branch):
    branch.move("src/a.ts", "core/a.ts").commit().git("branch", "-f", "main")
    branch.move("docs/notes.md", "notes.md").check("--since", "main", "--fix")
    assert branch.read("CLAUDE.md") == GUIDE.replace("docs/notes.md", "notes.md")


@pytest.mark.parametrize(
    ("change", "place"),
    [
        (lambda repo: repo.move("src/a.ts", "core/a.ts"), ("core/a.ts", 1)),
        (lambda repo: repo.remove("src/a.ts"), ("src/a.ts", 1)),
        (lambda repo: repo.write({"docs/notes.md": "# One\n\n## Entirely else\n"}), ("docs/notes.md", 3)),
        (
            lambda repo: repo.write({"lib/b.ts": CODE.replace("const value2 ", "\n" * 9 + "const value2 ")}),
            ("lib/b.ts", 3),
        ),
    ],
)
def test_a_finding_names_the_place_in_the_change(branch, change, place):
    change(branch).commit()
    (found,) = branch.check("--since", "main").found
    assert place in [(related["path"], related["line"]) for related in found["related"]]
    assert f"file={place[0]},line={place[1]}," in branch.run("--since", "main", "--format", "github").out
    items = branch.run("--since", "main", "--format", "gitlab").json
    assert [item["location"]["path"] for item in items] == ["CLAUDE.md", place[0]]
    assert len({item["fingerprint"] for item in items}) == 2


def test_a_ref_that_cannot_serve(branch, tmp_path):
    for ref in ("nowhere", "", "--all"):
        outcome = branch.check(f"--since={ref}")
        assert (outcome.code, "not a commit" in outcome.err) == (2, True)
    branch.commit().commit().git("clone", "-q", "--depth=1", "--no-single-branch", branch.root.as_uri(), tmp_path / "c")
    for ref in ("origin/main", "HEAD~1"):
        outcome = type(branch)(tmp_path / "c").check("--since", ref)
        assert (outcome.code, "git fetch --unshallow" in outcome.err) == (3, True)
    assert type(branch)(tmp_path / "c").check("--since", "no-such-ref").code == 2
    assert branch.check("--since", "HEAD~99").code == 2
    branch.git("checkout", "-q", "--orphan", "apart")
    assert "in common" in branch.write({"x": ""}).commit().check("--since", "main").err


def test_without_git(repo):
    outcome = repo.write({"CLAUDE.md": "Hello.\n"}).check("--since", "main")
    assert (outcome.code, "needs git" in outcome.err) == (3, True)


def test_the_baseline_can_be_counted_and_seen(branch):
    branch.run("check", "--write-baseline")
    assert (branch.check().rules, branch.check().json["summary"]["baselined"]) == ([], 1)
    assert (branch.check("--no-baseline").rules, branch.check("--no-baseline").code) == (["ref/link"], 1)
    assert branch.check("--write-baseline", "--since", "main").code == 2


def test_exit_zero_hides_only_findings(branch):
    assert (branch.check("--exit-zero").code, branch.check("--exit-zero").rules) == (0, ["ref/link"])
    assert branch.write({"mindlint.toml": "al = 1\n"}).check("--exit-zero").code == 3


def test_exclude_spares_no_file_that_is_named(branch):
    branch.write({"pkg/AGENTS.md": "[a](gone.md)\n"})
    assert [found["path"] for found in branch.check("--exclude", "pkg/").found] == ["CLAUDE.md"]
    assert branch.check("--exclude", "pkg,CLAUDE.md").found == []
    assert branch.check("--exclude", "pkg", "pkg/AGENTS.md").rules == ["ref/link"]
    assert branch.check("--exclude", "*a" * 9).code == 2


def test_an_output_file_leaves_the_text_on_the_terminal(branch):
    outcome = branch.check("--output-file", "reports/all.json")
    assert (outcome.code, outcome.out) == (1, branch.run().out)
    assert json.loads(branch.read("reports/all.json")) == branch.check().json
    outcome = branch.check("--output-file", "CLAUDE.md/all.json")
    assert (outcome.code, "cannot write" in outcome.err) == (3, True)
