from contextlib import closing

import pytest

from mindlint.db.snapshot import Snapshot
from mindlint.references.dating import written_in
from mindlint.text.span import Span


def code(first, last):
    return "".join(f"export const item{n} = make({n});\n" for n in range(first, last + 1))


def drifted(repo, text, name="CLAUDE.md"):
    """The cited code has moved down by ten lines since the text was written."""
    repo.write({"src/a.ts": code(1, 40), name: text}).commit()
    return repo.write({"src/a.ts": code(100, 109) + code(1, 40)}).commit()


def verdict(repo):
    """The errors and warnings, which a commit must not change."""

    def found():
        return [(d["rule"], d["path"], d["line"], d["severity"]) for d in repo.check().found if d["severity"] != "info"]

    before = found()
    repo.commit()
    assert found() == before
    return before


@pytest.mark.parametrize("line", ["See `src/a.ts:20`. Keep it.", "- Read `src/a.ts:20`", "Xem `a.ts:20`"])
def test_a_claim_is_as_old_as_its_own_text(repo, line):
    drifted(repo, "See `src/a.ts:20`.\n").write({"CLAUDE.md": line + "\n"})
    assert verdict(repo) == [("ref/citation", "CLAUDE.md", 1, "warning")]


@pytest.mark.parametrize(
    "files",
    [
        {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "See `src/a.ts:20`.\n"},
        {"CLAUDE.md": "Hello.\n", ".claude/rules/a.md": "- Read `src/a.ts:20` first\n"},
    ],
)
def test_it_keeps_its_age_in_another_agent_file(repo, files):
    drifted(repo, "See `src/a.ts:20`.\n").write(files)
    assert verdict(repo) == [("ref/citation", list(files)[1], 1, "warning")]


def test_it_keeps_its_age_when_it_is_copied_first_and_deleted_later(repo):
    drifted(repo, "See `src/a.ts:20`.\n").write({"AGENTS.md": "See `src/a.ts:20`.\n"}).commit().remove("CLAUDE.md")
    assert verdict(repo) == [("ref/citation", "AGENTS.md", 1, "warning")]


@pytest.mark.parametrize(
    "line", ["See `src/b.ts:20`.", "See `src/a.ts:2`.", "See `src/a.ts:20`.\n\nNew: `src/a.ts:20`."]
)
def test_a_new_claim_is_new(repo, line):
    repo.write({"src/b.ts": code(1, 40)})
    drifted(repo, "See `src/a.ts:20`.\n").write({"src/b.ts": code(100, 109) + code(1, 40), "CLAUDE.md": line + "\n"})
    assert [number for _, _, number, _ in verdict(repo)] == ([1] if "New" in line else [])


@pytest.mark.parametrize("joint", ["\n", " and "])
def test_a_mended_number_may_be_the_one_that_its_neighbour_had(repo, joint):
    drifted(repo, f"`a.ts:10`{joint}`a.ts:20`\n").check("--fix", "--unsafe-fixes")
    assert (repo.read("CLAUDE.md"), verdict(repo)) == (f"`a.ts:20`{joint}`a.ts:30`\n", [])


def test_mending_the_path_after_a_rename_hides_no_drift(repo):
    drifted(repo, "See `src/a.ts:20`.\n").move("src/a.ts", "lib/b.ts").commit().check("--fix")
    assert repo.read("CLAUDE.md") == "See `lib/b.ts:20`.\n"
    assert verdict(repo) == [("ref/citation", "CLAUDE.md", 1, "warning")]


def test_a_path_written_after_its_rename_is_a_warning(repo):
    repo.write({"src/a.ts": code(1, 9)}).commit().move("src/a.ts", "src/b.ts").commit()
    assert verdict(repo.write({"CLAUDE.md": "`src/a.ts`\n"})) == [("ref/path", "CLAUDE.md", 1, "warning")]


def test_a_sibling_is_a_witness(repo):
    repo.write({"src/a.ts": "a\n", "CLAUDE.md": "`src/a.ts`\n"}).commit().remove("src", "CLAUDE.md").commit()
    assert verdict(repo.write({"AGENTS.md": "Read `src/a.ts`.\n"})) == [("ref/path", "AGENTS.md", 1, "error")]


def test_a_rename_is_seen_before_it_is_staged(repo):
    repo.write({"a/q.ts": code(1, 9), "a/r.ts": code(20, 29), "CLAUDE.md": "`a/q.ts` in `a/`\n"}).commit()
    repo.remove("a").write({"b/q.ts": code(1, 10), "b/r.ts": code(20, 29)}).check("--fix")
    assert repo.read("CLAUDE.md") == "`b/q.ts` in `b/`\n"


def test_a_line_keeps_its_age_when_two_files_swap_it_and_swap_back(repo):
    here, there = "See `src/a.ts:20`.\n", "Hello.\n"
    drifted(repo, here).write({"CLAUDE.md": there, "AGENTS.md": here}).commit()
    repo.write({"CLAUDE.md": here, "AGENTS.md": there})
    assert verdict(repo) == [("ref/citation", "CLAUDE.md", 1, "warning")]


def test_a_line_that_one_commit_both_copies_and_rewords_is_dated_before_that_commit(repo):
    drifted(repo, "See `src/a.ts:20`.\n")
    repo.write({"CLAUDE.md": "Do read `src/a.ts:20`.\n\n# More\n\nSee `src/a.ts:20`.\n"}).commit()
    assert ("ref/citation", "CLAUDE.md", 5, "warning") in verdict(repo)


def test_a_renumbered_line_does_not_take_the_age_of_the_one_that_had_its_old_number(repo):
    def steps(*numbers):
        text = "".join(f"Step {number}: see `src/a.ts`.\n" for number in numbers)
        return repo.write({"CLAUDE.md": text}).commit().git("rev-parse", "HEAD")

    _, second, _ = steps(1), steps(1, 2), steps(2, 3)
    with closing(Snapshot.open(str(repo.root))) as db:
        file = db.file("CLAUDE.md")
        assert written_in(db, file, Span(0, len("src/a.ts")).shifted(file.text.rindex("src/a.ts"))) == second
