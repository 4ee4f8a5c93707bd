import pytest

JOBS = {"src/jobs/mail.ts": "a\n", "src/jobs/sync.py": "b\n", "src/main.ts": "c\n"}


def committed(repo, name, text):
    return repo.write({**JOBS, name: text.replace("«", "").replace("»", "")}).commit()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".claude/rules/a.md", '---\npaths:\n  - "«src/jobs/**»"\n  - src/**/*.ts\n  - src/soon/**\n---\nA.\n'),
        (".cursor/rules/a.mdc", "---\nglobs: «src/jobs/*.{ts,tsx}»,**/*.py\n---\nA.\n"),
        (".github/instructions/a.instructions.md", "---\napplyTo: '«src/**/*.py»'\n---\nA.\n"),
        ("CLAUDE.md", "`«src/jobs/*.ts»` `«jobs/*»` `src/*.ts` `src/jobs/*.go` `*.py`\n\nWe removed `src/jobs/*`.\n"),
    ],
)
def test_a_glob_that_once_matched(repo, name, text):
    committed(repo, name, text).remove("src/jobs").expect("ref/glob", {name: text})


def test_it_follows_its_folder(repo):
    committed(repo, "CLAUDE.md", "`src/jobs/*.ts`\n").move("src/jobs", "src/work").check("--fix")
    assert repo.read("CLAUDE.md") == "`src/work/*.ts`\n"


def test_what_git_ignores_now_is_generated(repo):
    committed(repo, "CLAUDE.md", "`src/jobs/*.ts`\n").remove("src/jobs").write({".gitignore": "jobs/\n"})
    assert repo.check().found == []


def test_a_rule_that_was_written_before_its_files(repo):
    name, text = ".claude/rules/a.md", "---\npaths: [«src/jobs/**»]\n---\nA.\n"
    repo.write({name: text.replace("«", "").replace("»", "")}).commit().write(JOBS).commit().remove("src/jobs")
    repo.expect("ref/glob", {name: text})
    repo.expect("ref/glob", {name: text}, commit=True)


def test_a_glob_that_still_matches_as_its_author_meant_it(repo):
    repo.write({"src/features/a.ts": "a\n", "docs/a.md": "b\n"}).commit().move("src", "web/src").commit()
    repo.write({"CLAUDE.md": "`src/features/*` and `docs/*.md`\n"}).commit()
    assert repo.move("docs/a.md", "docs/guide/a.md").check().found == []


def test_a_glob_in_a_span_may_mean_any_folder_of_its_one_name(repo):
    text = {"CLAUDE.md": "`@/*` maps to `./src/*`.\n"}
    repo.write({**text, "src/a.ts": "a\n"}).commit().remove("src").write({"web/src/a.ts": "a\n"}).commit()
    repo.expect("ref/glob", text)


def test_a_glob_that_is_ruled_out_may_match_nothing(repo):
    text = {"CLAUDE.md": "Import from the core (never `apps/*`).\n"}
    repo.write({**text, "apps/a.ts": "a\n"}).commit().remove("apps").commit().expect("ref/glob", text)
