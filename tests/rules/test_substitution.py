import pytest

RULE = "agent/substitution"
SKILL = ".claude/skills/a/SKILL.md"


def fence(language, code):
    return f"```{language}\n{code}\n```"


@pytest.mark.parametrize(
    "text",
    [
        "It costs «$1».50, or $2.50 with tax.",
        "Plans start at «$1»/month.",
        "The budget is «$5».",
        "A call costs «$1» today.",
        "Seats run from «$1» to $25.",
        "Giá là «$1» thôi.",
        "Gói này «$1»/tháng.",
        "价格为«$1»。",
        "Run ps | awk '{print «$1»}' first.",
        "Fix $ARGUMENTS for under «$0».10.",
        "Run `ps | awk '{print «$1»}'` on $ARGUMENTS.",
        fence("bash", "git log | xargs awk -F: '\n  { print «$2» }'"),
        fence("bash", 'greet() {\n  echo "«$1»"\n}\ngreet you'),
        fence("bash", 'greet() { echo "«$1»"; }'),
        fence("sh", '#!/bin/sh\nexec lint "«$1»"'),
        fence("ts", "db.query('SELECT * FROM a WHERE b = «$1» AND c = $2')"),
        "It costs «$3».50, says `awk '{print «$1»}'`.",
        "A doubled backslash is no escape: \\\\«$1».50",
        "Prefer `until` to `while «!`» in loops, and quote `$file`.",
        "Write `` «!`date`» `` to run a command.",
        # Look-alikes.
        "Fix issue $1 with priority $2, then tell $3.",
        "Estimate the costs of $1, and write about $2.",
        "Read `specs/$1/plan.md` and tag v$1.0.",
        fence("bash", "gh pr view $1\nawk \"/$1/\" log\ngit commit -m '$2'"),
        fence("bash", "greet() {\n  echo hi\n}\ngreet $1"),
        fence("json", '{"feature": "$1"}'),
        "Use $ARGUMENTS.\n\n" + fence("python", 'open("$1")'),
        "---\nargument-hint: <file>\n---\n" + fence("python", 'open("$0")'),
        "---\ndescription: Costs $1.50\n---\nIt costs \\$1.50, $25 or $5k; `awk '{print $(1)}'`.",
        "- Branch: !`git branch --show-current`\n\nDone! `make` it. Use `!` or `a!` and `b`.",
    ],
)
def test_a_skill_of_claude_code(repo, text):
    repo.expect(RULE, {SKILL: text + "\n"})


def test_only_files_that_are_called_are_rewritten(repo):
    rewritten = dict.fromkeys(
        (".claude/commands/a.md", "plugins/p/commands/a.md", ".opencode/commands/a.md"), "«$1».50"
    )
    others = ("CLAUDE.md", ".claude/agents/a.md", ".claude/skills/a/notes.md", ".agents/skills/a/SKILL.md")
    repo.expect(RULE, rewritten | dict.fromkeys(others, "$1.50"))


def test_a_translation_that_nothing_loads_is_not_rewritten(repo):
    files = {"skills/a/SKILL.md": "«$1».50", "docs/ja/skills/a/SKILL.md": "$1.50"}
    repo.expect(RULE, {".claude-plugin/plugin.json": "{}", **files})


def test_a_skill_that_lies_too_deep_is_not_rewritten(repo):
    repo.expect(RULE, {".claude/skills/ops/a/SKILL.md": "$1.50"})


def test_a_spreadsheets_cell_is_no_price(repo):
    assert "of this code" in repo.expect(RULE, {SKILL: "Use =$B«$6».\n"}).words


def test_a_skill_is_rewritten_through_a_symlink(repo):
    repo.link(".claude/skills", "../.agents/skills").expect(RULE, {".agents/skills/a/SKILL.md": "«$1».50"})


def test_opencode_has_no_escape_and_runs_after_any_character(repo):
    outcome = repo.expect(RULE, {".opencode/commands/a.md": "Use `a«!`» or `b`, for \\«$1».50.\n"})
    assert [found["fix"] for found in outcome.found] == [None, None]


def test_the_unsafe_fix_escapes_each(repo):
    repo.write({SKILL: "From $1.50 to $2.50.\n"}).check("--select", RULE, "--fix")
    assert "\\" not in repo.read(SKILL)
    repo.check("--select", RULE, "--fix", "--unsafe-fixes")
    assert repo.read(SKILL) == "From \\$1.50 to \\$2.50.\n"
