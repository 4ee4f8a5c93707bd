import pytest

from mindlint.db.snapshot import Snapshot
from mindlint.references.path_doubts import path_doubts

SKILL = "---\nname: ship\ndescription: Ships it.\n---\n\n"


def lines(count, word="x"):
    return "".join(f"{word}{n} = {n}\n" for n in range(count))


def levels(outcome):
    return [found["severity"] for found in outcome.found]


def test_a_tail_must_have_meant_one_file(repo):
    files = dict.fromkeys(["app/llm/model.ts", "a/two.ts", "b/two.ts", "docs/requirements.txt"], "a\n")
    text = "`«llm/model.ts»` `«model.ts»` `two.ts` `requirements.txt`\n\nName it like this example: `model.ts`\n"
    repo.write({**files, "CLAUDE.md": text.replace("«", "").replace("»", "")}).commit().remove("app", "a", "b", "docs")
    assert levels(repo.expect("ref/path", {"CLAUDE.md": text})) == ["warning"] * 2


def test_a_path_that_now_resolves_only_by_its_tail(repo):
    repo.write({"CLAUDE.md": "`src/b.ts` `b.ts`\n", "src/b.ts": "b\n"}).commit().move("src", "packages/x/src")
    assert levels(repo.expect("ref/path", {"CLAUDE.md": "`«src/b.ts»` `b.ts`\n"})) == ["warning"]


@pytest.mark.parametrize(("more", "count"), [("", 0), (" `src/a.py` `src/b.py` `src/c.py`", 1)])
def test_a_shipped_file_must_show_that_it_speaks_of_this_project(repo, more, count):
    repo.write(dict.fromkeys(["src/a.py", "src/b.py", "src/c.py", "src/box.py"], "a\n"))
    repo.write({"skills/ship/SKILL.md": f"{SKILL}`box.py`{more}\n"}).commit().remove("src/box.py")
    assert len(repo.check().found) == count


def test_a_folder_that_was_filled_for_a_while(repo):
    repo.write({"CLAUDE.md": "Notes are in `notes/daily`.\n"}).commit().write({"notes/daily/a.md": "a\n"}).commit()
    assert repo.remove("notes").commit().check().found == []


@pytest.mark.parametrize(
    "text", ["We removed the loader, which\nlived in `src/old.ts` until May.", 'Say "Fix the bug in `src/old.ts` now".']
)
def test_a_wrapped_sentence_and_a_quoted_one(repo, text):
    repo.write({"CLAUDE.md": text + "\n", "src/old.ts": "a\n"}).commit()
    assert repo.remove("src").check().found == []


def test_the_variables_of_a_plugin(repo):
    text = (
        SKILL
        + '`«${CLAUDE_PLUGIN_ROOT}/bin/a.sh»` `$CLAUDE_PROJECT_DIR/p/bin/a.sh`\n\n```sh\nsh "«${CLAUDE_SKILL_DIR}/scripts/b.sh»"\n```\n'
    )
    repo.write({"p/.claude-plugin/plugin.json": '{"name": "p"}', "p/bin/a.sh": "a\n"})
    repo.write({"p/skills/ship/SKILL.md": text.replace("«", "").replace("»", "")}).commit().move("p/bin", "p/tools")
    repo.expect("ref/path", {"p/skills/ship/SKILL.md": text})
    repo.check("--fix")
    assert "`${CLAUDE_PLUGIN_ROOT}/tools/a.sh`" in repo.read("p/skills/ship/SKILL.md")


def test_a_name_that_differs_by_its_separator(repo):
    text = "`«src/db_x/»` `«src/load-env.py»` `src/base.py`\n\n```sh\ndocker run acme/job-queue\n```\n"
    files = dict.fromkeys(["src/db-x/a", "src/load_env.py", "src/case.py", "acme/job_queue/a"], "")
    repo.expect("ref/path", {**files, "CLAUDE.md": text})


@pytest.mark.parametrize(
    ("text", "new", "fix"),
    [
        ("`Gate` is in `src/gate.py`.", {"lib/gate.py": "class Gate: pass\n" + lines(30)}, True),
        ("`Gate` is in `src/gate.py`.", {"lib/gate.py": "class Door: pass\n" + lines(30)}, False),
        ("`src/gate.py`", {"_disabled/gate.py": lines(30)}, None),
        ("`src/gate.py`", {"src/gate/__init__.py": "a\n"}, None),
        ("`src/gate.py`", {"src/gate.rs": "a\n"}, False),
        ("Never use [it](src/gate.py).", {"lib/gate.py": lines(30)}, None),
    ],
)
def test_how_safe_a_fix_is(repo, text, new, fix):
    repo.write({"CLAUDE.md": text + "\n", "src/gate.py": "class Gate: pass\n" + lines(30)}).commit()
    (found,) = repo.remove("src").write(new).commit().check().found
    assert (found["fix"] and found["fix"]["safe"]) == fix


def test_a_namesake_that_was_there_all_along_is_no_fix(repo):
    repo.write({"CLAUDE.md": "`src/a/act.ts`\n", "src/a/act.ts": lines(9), "demo/act.ts": lines(9, "y")}).commit()
    assert [found["fix"] for found in repo.remove("src").commit().check().found] == [None]


def test_a_line_that_names_the_successor_is_about_the_move(repo):
    repo.write({"CLAUDE.md": "`src/q.py`\n", "src/q.py": lines(9)}).commit().move("src/q.py", "lib/q.py").commit()
    assert repo.write({"CLAUDE.md": "For `src/q.py`, read `lib/q.py`.\n"}).check().found == []


def test_a_finding_shows_where_the_file_went(repo):
    repo.write({"CLAUDE.md": "`src/q.py`\n", "src/q.py": lines(9)}).commit().move("src/q.py", "lib/q.py")
    assert [place["path"] for place in repo.check().found[0]["related"]] == ["lib/q.py"]


@pytest.mark.parametrize(
    ("name", "text", "doubted"),
    [
        ("CLAUDE.md", "`src/clock.py` `other/clock.py` `clock.py`", ["src/clock.py"]),
        ("CLAUDE.md", "- `a.py`\n- `b.py`\n- `c.py`\n- `clock.py`", ["clock.py"]),
        ("CLAUDE.md", "Create `src/clock.py`.\n\nFor example, `src/time.py`.\n\n`src/foo.py` `src/a.py`", []),
        ("CLAUDE.md", "`src/gone.py`", ["src/gone.py"]),
        ("CLAUDE.md", "`.tool/state.json` `.tool/jobs/run.py`", [".tool/jobs/run.py"]),
        (".claude/commands/a.md", "`src/clock.py`", []),
        (".claude/commands/a.md", "`src/a.py` `src/b.py` `src/c.py` `src/clock.py`", ["src/clock.py"]),
        ("skills/ship/SKILL.md", "`src/a.py` `src/b.py` `src/c.py` `src/clock.py`", []),
    ],
)
def test_doubts(repo, name, text, doubted):
    repo.write({f"src/{stem}.py": stem for stem in ("a", "b", "c", "gone")}).commit().remove("src/gone.py").commit()
    repo.write({".tool/jobs/a.sh": ""}).commit()
    db = Snapshot.open(str(repo.write({name: text + "\n"}).root))
    assert [doubt.span.of(text) for doubt in path_doubts(db, db.file(name))] == doubted
    db.close()


def test_a_name_that_several_files_have_had_is_a_kind_of_file(repo):
    repo.write({"CLAUDE.md": "Keep `notes.md` short.\n", "a/notes.md": "a\n"}).commit().write({"b/notes.md": "b\n"})
    assert repo.commit().remove("a", "b").commit().check().found == []


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("CLAUDE.md", "Helpers (e.g. `src/q.py`)", ["warning"]),
        ("docs/guide.md", "`src/q.py`", ["warning"]),
        ("CLAUDE.md", "**Before** (in `src/q.py`):", []),
        ("CLAUDE.md", "```md\nReply:\n```sh\nls\n```\nSee `src/q.py` and [a](gone.md).\n```", []),
    ],
)
def test_where_a_dead_path_misleads_less(repo, name, text, expected):
    repo.write({name: text + "\n", "src/q.py": "a\n"}).commit().remove("src")
    assert levels(repo.check("--all", "--select", "ref/path,ref/link")) == expected


def test_a_skill_lists_resources_that_it_never_shipped(repo):
    text = (
        "## Resources\n\n- **«references/steps.md»**: the steps\n- `«scripts/ship.sh»`\n- Name it `scripts/go.sh`\n\n"
        "## Results\n\n- `assets/chart.png`: the chart\n"
    )
    repo.expect("ref/path", {"skills/ship/SKILL.md": SKILL + text})


@pytest.mark.parametrize(
    ("text", "gone", "level"),
    [
        ("Save the result to `out/report.md`.", "out", None),
        ("Create tests in `test/unit/`.", "test", "warning"),
        ("It replaces the retired triage `ci/bot.yml` job.", "ci", None),
        ("The shared triage `ci/bot.yml` job runs daily.", "ci", "error"),
        ("## Change Log\n\n- Uses `ci/bot.yml`", "ci", None),
        ("- 2026-05-21: outage\n  - the cause is in `ci/bot.yml`", "ci", "warning"),
        ("## Examples\n\nRun `ci/bot.yml`.", "ci", "warning"),
        ("Read the files in `.claude/rules/`.", ".claude", "warning"),
        ("This repository does **not** have a live `ci/bot.yml` job.", "ci", None),
        ("Do not write tests that assume `ci/bot.yml` is there.", "ci", None),
        ("不要再创建 `ci/bot.yml`。", "ci", None),
        ("The bot will be set up in `ci/bot.yml`.", "ci", "warning"),
        ("Never skip it; the bot is `ci/bot.yml`.", "ci", "error"),
        ("Leave `db/generated/client.ts` alone.", "db", None),
        ("Leave `db/di.generated.ts` alone.", "db", None),
    ],
)
def test_a_witness_may_be_chance(repo, text, gone, level):
    paths = ["out/report.md", "test/unit/a.py", "ci/bot.yml", ".claude/rules/a.txt", "db/generated/client.ts"]
    paths.append("db/di.generated.ts")
    repo.write({**dict.fromkeys(paths, "a\n"), "CLAUDE.md": text + "\n"}).commit().remove(gone)
    assert levels(repo.check()) == ([level] if level else [])


def test_a_shipped_skill_may_mean_its_users_project(repo):
    repo.write({"skills/ship/SKILL.md": SKILL + "Put commands in `.tool/commands/`, and read `docs/guide.md`.\n"})
    repo.write({".tool/commands/a.txt": "a\n", "docs/guide.md": "b\n"}).commit().remove(".tool", "docs")
    assert [(found["severity"], found["message"]) for found in repo.check().found] == [
        ("warning", "docs/guide.md does not exist")
    ]


def test_a_rename_without_a_witness_has_no_safe_fix(repo):
    repo.write({"src/log.ts": lines(9)}).commit().move("src/log.ts", "src/logger.ts").commit()
    (found,) = repo.expect("ref/path", {"CLAUDE.md": "The template has `«src/log.ts»`.\n"}).found
    assert (found["severity"], found["fix"]["safe"]) == ("warning", False)


@pytest.mark.parametrize("prompt", ["Follow `«docs/x.md»` with care.", r"!{find . \\( -name a \\) && cat «docs/x.md»}"])
def test_a_toml_command_is_no_quotation(repo, prompt):
    name, text = ".gemini/commands/go.toml", f'prompt = "{prompt}"\n'
    repo.write({name: text.replace("«", "").replace("»", ""), "docs/x.md": "a\n"}).commit().remove("docs")
    repo.expect("ref/path", {name: text})


def test_a_skill_is_doubted_where_it_is_too_exact_to_mean_another_project(repo):
    text = (
        "`data/diff/add/want.sql` `data/want.sql`\n\n```\ndata/diff/add/\n├── old.sql\n├── new.sql\n└── want.sql\n```\n"
    )
    repo.write({"data/diff/add/old.sql": "", "data/diff/add/new.sql": ""}).commit()
    text = text.replace("data/diff/add/want.sql", "«data/diff/add/want.sql»").replace("─ want.sql", "─ «want.sql»")
    repo.expect("ref/unverified", {".claude/skills/ship/SKILL.md": SKILL + text})


@pytest.mark.parametrize(
    ("name", "opening", "unknown"),
    [("CLAUDE.md", "## Example output\n\n", ""), (".claude/skills/ship/SKILL.md", SKILL, "├── hooks/\n├── types/\n")],
)
def test_a_sample_tree_is_not_of_this_project(repo, name, opening, unknown):
    tree = f"```\nsrc/\n├── app/\n{unknown}└── lib/\n```\n"
    repo.write({name: opening + tree, "src/app/a.ts": "a\n", "src/lib/b.ts": "b\n"}).commit()
    assert repo.remove("src/lib").check().found == []


@pytest.mark.parametrize("text", ["Cite as `file.ts:123`.", "- Outage (2026-05-21)\n  - see `src/a.ts:123`"])
def test_a_citation_that_is_a_sample_or_in_a_log(repo, text):
    assert repo.write({"CLAUDE.md": text + "\n", "src/file.ts": "a\n", "src/a.ts": "a\n"}).commit().check().found == []


def test_a_skill_without_scripts_may_mean_the_projects(repo):
    files = {".claude/skills/ship/SKILL.md": SKILL + "Run `«scripts/solve.py»`.\n", "tools/math/solve.py": "a\n"}
    (found,) = repo.expect("ref/path", files).found
    assert (found["severity"], found["help"]) == ("warning", "did you mean tools/math/solve.py?")


def test_a_diagram_of_boxes_is_no_tree(repo):
    text = "```\n┌─ bridge ─┐\n│ a.rs     │\n│ b.rs     │\n│ c.rs     │\n└──────────┘\n```\n"
    assert repo.write({"CLAUDE.md": text, "a.rs": "", "b.rs": ""}).commit().check().found == []


@pytest.mark.parametrize(("rounds", "count"), [(1, 1), (2, 0)])
def test_a_folder_for_work_in_flight_comes_and_goes(repo, rounds, count):
    for number in range(rounds):
        repo.write({"CLAUDE.md": "Specs are in `docs/specs/`.\n", f"docs/specs/{number}.md": "a\n"}).commit()
        repo.remove("docs").commit()
    assert len(repo.check().found) == count


@pytest.mark.parametrize(
    "text", ["Do **not** use `src/old.ts` here.", "Check out a tag that has `src/old.ts`, and compare."]
)
def test_a_ban_in_bold_and_a_file_of_an_old_version(repo, text):
    repo.write({"CLAUDE.md": text + "\n", "src/old.ts": "a\n"}).commit()
    assert repo.remove("src").check().found == []


def test_a_folder_written_with_backslashes_alone(repo):
    repo.write({"CLAUDE.md": "See `src\\jobs\\`.\n", "src/jobs/a.py": "a\n", "src/b.py": "b\n"}).commit()
    assert [found["rule"] for found in repo.remove("src/jobs").commit().check().found] == ["ref/path"]


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        ("1. Write the plan to `tasks/now.md`.\n2. Tick off `tasks/now.md`.\n", []),
        ("## Output format\n\n- Place: `tasks/now.md`\n", ["warning"]),
    ],
)
def test_an_output_and_a_sample_report_are_no_errors(repo, text, severities):
    repo.write({"tasks/now.md": "a\n", "tasks/b.md": "b\n", "CLAUDE.md": text}).commit().remove("tasks/now.md")
    assert [found["severity"] for found in repo.check().found] == severities


def test_a_folder_that_was_emptied_into_another_has_no_safe_fix(repo):
    repo.write({"a/notes/x.md": lines(9), "specs/y.md": "y\n", "CLAUDE.md": "Read `a/notes/`.\n"}).commit()
    (found,) = repo.move("a/notes/x.md", "specs/x.md").remove("a").commit().check("--fix").found
    assert "specs may have taken its place" in found["help"]


def test_a_file_that_each_user_makes_may_leave_git(repo):
    repo.write({"conf/a.local.toml": "a\n", "conf/a.toml": "", "CLAUDE.md": "See `conf/a.local.toml`.\n"}).commit()
    assert repo.remove("conf/a.local.toml").commit().check().found == []


def test_a_note_that_is_made_anew_for_each_task_may_be_missing(repo):
    repo.write({"docs/a.md": "", "CLAUDE.md": "The list is `docs/now.md`.\n"})
    found = [repo.write({"docs/now.md": task}).commit().remove("docs/now.md").commit().check().rules for task in "ab"]
    assert found == [["ref/path"], []]


def test_a_search_for_a_deleted_path_is_no_fault(repo):
    text = "```sh\ngit log --diff-filter=D -- src/old.py\ngit log -- «src/old.py»\n```\n"
    repo.write({"src/old.py": "a", "src/b.py": "", "CLAUDE.md": text.replace("«", "").replace("»", "")}).commit()
    repo.remove("src/old.py").expect("ref/path", {"CLAUDE.md": text})
