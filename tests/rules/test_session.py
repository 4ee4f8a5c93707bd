"""Checks 1 to 9, by their spans. tests/commands/test_mind_check.py has the command's modes."""

import re

import pytest

from tests.secrets.made_up import made_up
from tests.support.sessions import CONTEXT, EMPTY, FOLDER, HEADER, MIND, RESULT, block, budget, session

KEY = made_up("ghp_", 36)


@pytest.mark.parametrize(
    ("rule", "a"),
    [
        ("fence/owner-quote", "«> anh:» a\n\n  «>Anh :» b\n\n«> **anh**：» c\n\n```\n«> owner:» d\n```"),
        ("fence/owner-quote", "> anh ấy: a\n\nxem `> anh:`\n\n> owners: b"),
        ("fence/ts-key", "«ts:» 1\n«TS :» 1\n«Ts:» 1\n\t«ts:» 1\n```\n«ts:» 1\n```"),
        ("fence/ts-key", "- ts: 1\n\ntests: 1\n\n```ts\nlet a\n```"),
        ("fence/ts-key", "<!-- mindlint: disable-file fence -->\n\n«ts:» 1\n\n<!-- MIND-RULES-END -->"),
        ("secret", f"«sk-test123» «{KEY}» task-0123456 sk-learn token = [đã che a1b2c3d4]"),
        ("ref", "[a](gone.md) `src/a.ts:99`"),
    ],
)
def test_fences(repo, rule, a):
    repo.expect(rule, session(block(0, a=a)))


@pytest.mark.parametrize(
    "d",
    [
        "- một {mới-nêu}\n  - chi tiết\n«- hai»\n  - con [gần-chốt]\n- ba\n  `ĐANG-CÃI`\n\n1. four [in-dispute]",
        "| ý | nhãn |\n|---|---|\n| một | gần-chốt |\n«| hai | ? |»",
        "Đoạn một [mới-nêu].\n\n«Đoạn hai.»",
        "Mở đầu, không phải một ý.\n\n- một [mới-nêu]",
        "«- một <!-- mới-nêu --> ý»\n«- hai [không-mới-nêux]»",
        "- (Empty - declared: nothing is open)",
    ],
)
def test_labels(repo, d):
    repo.expect("session/label", session(block(1), block(0, d=d)))


@pytest.mark.parametrize(
    ("written", "fixed"),
    [("[treo cho anh]", "[treo-chờ-anh]"), ("(Dang_Cai)", "(đang-cãi)"), ("đang cãi nhau", "đang cãi nhau")],
)
def test_a_near_miss_is_fixed_only_where_it_is_set_off_as_a_label(repo, written, fixed):
    repo.write(session(block(0, d=f"- một {written}"))).check("--fix")
    assert f"- một {fixed}\n" in repo.read(MIND)


@pytest.mark.parametrize("form", ["### {} — x", "#### ({}) x", "### **{}.** x", "**{} · x**", "### {}"])
def test_section_spellings(repo, form):
    text = block(0)
    for letter in "ABCDE":
        text = text.replace(f"### {letter}\n\n", form.format(letter) + "\n")
    assert repo.write(session(text)).check().found == []


@pytest.mark.parametrize(
    "change",
    [
        (f"### C\n\n{EMPTY}", "«### C»\n\n<!-- sau -->"),
        ("## MIND-0 — 2026-03-02T09:30\n\n### A", "## «MIND-0» — 2026-03-02T09:30\n\n### A-list"),
        ("Viết tiếp", "### A second thought\n\n```\n## MIND-9\n```\n\nViết tiếp"),
    ],
)
def test_sections(repo, change):
    repo.expect("session/section", session(block(1), block(0).replace(*change)))


def test_only_a_middle_block_may_be_compacted(repo):
    def compacted(number):
        return f"## MIND-{number}\n\n(đã nén — 1a2b3c4d)\n\n"

    assert repo.write(session(block(2), compacted(1), block(0))).check().found == []
    assert len(repo.write(session(block(2), block(1), compacted(0))).check().found) == 5


@pytest.mark.parametrize(
    "names",
    [
        ("«MIND-1»", "MIND-1", "MIND-0"),
        ("«MIND-1»", "MIND-2", "MIND-0"),
        ("MIND-10", "MIND-9", "MIND-0"),
        ("«MIND-<k>»", "MIND-1", "MIND-0"),
    ],
)
def test_block_numbers(repo, names):
    repo.expect("session/block-number", session(*(block(0).replace("MIND-0", name) for name in names)))


def test_the_count_of_blocks(repo):
    repo.expect("session/block-count", session(block(0).replace("MIND-0", "«MIND-0»"), paused=2))
    repo.expect("session/declared-count", {f"{FOLDER}/_end": "ts: 1\nmarkers: _pause=2 «mind-blocks=4»\n"})


@pytest.mark.parametrize(
    "text",
    [
        HEADER.replace("\n<!-- MIND-RULES-END -->", "").replace(
            "<!-- MIND-RULES-START -->", "«<!-- MIND-RULES-START -->»"
        ),
        HEADER.replace("> anh", "## «MIND-1»\n\n## MIND-<k>\n\n> anh"),
        HEADER.replace("<!-- MIND-TOP -->", "## «MIND-1»\n\n<!-- MIND-TOP -->"),
    ],
)
def test_enclosure(repo, text):
    repo.expect("session/enclosure", {**session(), MIND: text + block(0)})


def test_a_comment_left_open(repo):
    repo.expect("text/unclosed-fence", session(block(0, a="Mã `<!--` thì không sao.\n\n«<!--» còn mở")))


@pytest.mark.parametrize(
    "e",
    [
        f"- a: `{RESULT}:12` `runs/r1/` [x](_context-s-3.md) `r1/review.md :: kết luận` `runs\\r1\\review.md#x`",
        f"- a: PASS/FAIL 3/4 React/Next.js→{RESULT}.\n- b: ({RESULT})",
        "- a: `feature/cache` `npm run x/y.js` `out/<role>.md`\n- b: https://x.test/run/7\n- c: `gone/*.md`",
        "- a: `«runs/r1/later.md»` `«gone/far/x.md»`\n- b: «runs/r9/x.md», xong\n- c: [x](«later.md»)",
        f"- a: 见{RESULT}已写！\n- b: _{RESULT}_\n- c: {RESULT}—xong,«runs/r9/x.md»",
        "- a: «[x][r]»\n\n[r]: gone/far/x.md",
        "> - a: `«gone/far/x.md»`",
        "«- a: PASS on feature/cache»\n«- b: `PASS`»",
        f"- a: PASS\n  - `{RESULT}`",
        f"| vai | kết quả |\n|---|---|\n| a | `{RESULT}` |",
    ],
)
def test_pointers(repo, e):
    repo.expect("session/pointer", session(block(1, e=e), block(0, e="- cũ: `gone/far/x.md`")))


def test_a_broken_pointer_that_git_ignores_is_a_warning(repo):
    files = {**session(block(0, e="- a: `out/r1/x.md`")), ".gitignore": "out/\n"}
    assert [found["severity"] for found in repo.write(files).check().found] == ["warning"]


def test_sizes(repo):
    blocks = block(2), block(1).replace("MIND-1", "«MIND-1»"), block(0)
    repo.expect("session/mind-size", {**session(*blocks), **budget(mind_ctx_kb=0.5)})
    repo.expect("session/context-size", {**budget(session_ctx_kb=0.01), CONTEXT: "«# Context»\n\n> anh: dài\n"})


def test_a_misnamed_mind_file(repo):
    repo.expect("session/file-name", {f"{FOLDER}/Mind_3.md": "«# Mind»\n", f"{FOLDER}/reminders.md": ""})


def test_a_broken_budget_is_one_finding_for_all_open_sessions(repo):
    newer = {".claude/sessions/session-4/_mind-s-4.md": "«# Mind»\n"}
    repo.expect("session/budget", {**session(), **newer, **budget(mind_ctx_kb=-1)})


def test_nobody_can_act_on_a_closed_session(repo):
    files = {**session(block(0, e="- a: `gone/far/x.md`")), **budget(mind_ctx_kb="x"), f"{FOLDER}/_end.md": ""}
    assert repo.write(files).check().found == []


def test_other_files_get_only_the_secret_rules(repo):
    files = {**session(), CONTEXT: f"ts: 1\n```\n\u200b «{KEY}»\n", f"{FOLDER}/logs/run.txt": "«sk-test123»\n"}
    repo.expect("secret", files)
    assert set(repo.check().rules) == {"secret/token"}


def test_every_path_and_word_can_be_replaced(repo):
    config = """[session]
folder = "log/s<N>"
mind = "kopf.md"
pause = "halt-*"
budget = "log/budget.json"
owner = "chef"
labels = ["offen"]
empty = "(leer - bewusst)"
"""
    mind = block(0, a="> anh: a\n\n«> Chef:» b", d="- eins [offen]", e="(leer — bewusst)")
    files = {
        "mindlint.toml": config,
        "log/s1/kopf.md": mind,
        "log/s1/halt-1": "",
        "log/budget.json": '{"mind_ctx_kb": 9}',
    }
    repo.expect("fence", files)
    assert repo.check().rules == ["fence/owner-quote"]


@pytest.mark.parametrize(("upper", "lower"), [("«```sh»\nx", "```sh\ny\n```"), ("«<!-- mở»", "x <!-- c --> y")])
def test_what_a_later_block_happens_to_close(repo, upper, lower):
    repo.expect("text/unclosed-fence", session(block(1, a=upper), block(0, a=lower)))


def test_a_table_right_under_a_bold_start(repo):
    text = block(0, e=f"| vai | kết quả |\n|---|---|\n| a | `{RESULT}` |")
    assert repo.write(session(re.sub(r"### (.)\n\n", r"**\1 · x**\n", text))).check().found == []
