"""Checks 1 to 9, by their spans. tests/commands/test_mind_check.py has the command's modes."""

import re

import pytest

from mindlint.config.places import BUDGET
from mindlint.db.snapshot import Snapshot
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.sessions.pointer_references import run_pointers
from mindlint.text.span import splice
from tests.secrets.made_up import made_up
from tests.support.sessions import COMPACTED, CONTEXT, EMPTY, FOLDER, HEADER, MIND, RESULT, block, budget, session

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
    "line",
    [
        "- «> anh:» cứ làm",
        "1. «> **Anh** (10:05):» cứ làm",
        "«> - anh:» cứ làm",
        "«>> anh @10h05:» cứ làm",
        "«> [10:05] owner:» go on",
        "«> 2026-03-02 10:05 anh nói:» cứ làm",
        '«> "cứ làm" — anh»',
        '- «**Anh:»** "cứ làm"',
        "- 10:05 «> anh:» cứ làm",
        "| 10:05 | «> anh:» cứ làm |",
        "«> [anh]» cứ làm",
        "«> anh —» cứ làm",
        "«> Lời anh:» cứ làm",
        "«> The owner at 10:05 am:» go on",
        'Sáng nay «anh dặn:» "cứ làm"',
        'Bản tiếng Anh: "Good day". Hỏi anh: "có cần không?"\n\nA question for the owner: "this or that?"',
        '- **Owner**: "platform-team"\n\n```\nrule 1 > owner: x\n```\n\n> [owner](docs/owner.md) has the list',
        "- «anh (10:05):» cứ làm",
        "Theo lời «anh:» “cứ làm”.",
        "- Owner: the platform team\n- owner: PASS at 10:05",
        '> treo-chờ-anh: "x", việc treo-chờ-anh\n\n> anh ấy nói: "được"',
        '`owner: "ann"`\n\n```yaml\nowner: "ann"\n```',
    ],
)
def test_other_forms_of_a_quote_warn_in_a_block_and_fail_a_draft(repo, line):
    found = repo.expect("fence/owner-quote", session(block(0, a=line))).found
    assert all(finding["severity"] == "warning" for finding in found)
    draft = block(1, a=re.sub("[«»]", "", line))
    assert repo.mind_check("--draft", "-", stdin=draft).code == len(found)


@pytest.mark.parametrize(
    "d",
    [
        "- một {mới-nêu}\n  - chi tiết\n«- hai»\n  - con [gần-chốt]\n- ba\n  `ĐANG-CÃI`\n\n1. four [in-dispute]",
        "| ý | nhãn |\n|---|---|\n| một | gần-chốt |\n«| hai | ? |»",
        "Đoạn một [mới-nêu].\n\n«Đoạn hai.»",
        "Mở đầu, không phải một ý.\n\n- một [mới-nêu]",
        "«- một <!-- mới-nêu --> ý»\n«- hai [không-mới-nêux]»",
        "- (Empty - declared: nothing is open)",
        "- một [đã-chốt]\n- two (Settled)\n- **Three** settled: yes\n«- four is not settled yet»\n«- un-settled»",
    ],
)
def test_labels(repo, d):
    repo.expect("session/label", session(block(1), block(0, d=d)))


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("[treo cho anh]", "[treo-chờ-anh]"),
        ("(Dang_Cai)", "(đang-cãi)"),
        ("đang cãi nhau", "đang cãi nhau"),
        ("[đã chốt]", "[đã-chốt]"),
    ],
)
def test_a_near_miss_is_fixed_only_where_it_is_set_off_as_a_label(repo, written, fixed):
    repo.write(session(block(0, d=f"- một {written}"))).check("--fix")
    assert f"- một {fixed}\n" in repo.read(MIND)


@pytest.mark.parametrize(("written", "meant"), [("setled", "settled"), ("unsettled", None), ("đã-chôt", "đã-chốt")])
def test_no_label_is_corrected_to_its_opposite(repo, written, meant):
    (found,) = repo.write(session(block(0, d=f"- một [{written}]"))).check().found
    assert found["help"].endswith(f"spelled `{meant}`") if meant else found["fix"] is None


def fixed_by(repo, title):
    """Applies the choice of this title to the mind file's one finding, as an editor would, and gives the new text."""
    db = Snapshot.open(str(repo.root))
    (finding,) = lint_file(db, Selection(db), MIND).diagnostics
    (fix,) = (fix for fix in (finding.fix, *finding.choices) if fix and fix.title == title)
    text = splice(repo.read(MIND), (change.edit for change in fix.changes))
    db.close()
    assert repo.write({MIND: text}).check().found == []
    return text


@pytest.mark.parametrize(
    ("d", "labelled"),
    [
        ("- **Một** [] sao?", "- **Một** [gần-chốt] sao?"),
        ("- [ ] `a[]` b[] [?]", "- [ ] `a[]` b[] [gần-chốt]"),
        ("- [ ] **Một** sao?", "- [ ] **Một** [gần-chốt] sao?"),
        ("| ý | nhãn | x |\n|---|---|---|\n| một | | y |", "| một | gần-chốt | y |"),
        ("| ý | nhãn |\n|---|---|\n| một | ? |", "| một | gần-chốt |"),
    ],
)
def test_a_label_goes_where_a_place_waits_for_it(repo, d, labelled):
    repo.write(session(block(1), block(0, d=d))).commit()
    assert labelled in fixed_by(repo, "Label it gần-chốt")


@pytest.mark.parametrize("sections", [{"d": "- Không có ý nào mới."}, {"d": "None."}, {"e": "Chưa có lượt chạy nào."}])
def test_a_section_that_says_there_is_nothing_is_told_to_write_the_empty_marker(repo, sections):
    assert f"write {EMPTY}" in repo.write(session(block(0, **sections))).check().words
    fixed_by(repo, "Declare it empty")


@pytest.mark.parametrize("sections", [{"d": "- Có cần khoá không?"}, {"e": "- reviewer: no fault"}])
def test_a_real_item_is_not_told_to_write_the_empty_marker(repo, sections):
    outcome = repo.write(session(block(0, **sections))).check()
    assert (len(outcome.found), EMPTY in outcome.words) == (1, False)


@pytest.mark.parametrize(
    ("written", "path", "fixed"),
    [
        ("`runs/r1/reveiw.md:3`", RESULT, f"`{RESULT}:3`"),
        ("`run/r1/review.md`", RESULT, f"`{RESULT}`"),
        ("runs\\r1\\Review.md.", RESULT, "runs\\r1\\review.md."),
        ("[x](_contxet-s-3.md#a)", CONTEXT, "[x](_context-s-3.md#a)"),
    ],
)
def test_a_pointer_whose_file_is_named_has_a_fix(repo, written, path, fixed):
    repo.write(session(block(0, e=f"- a: {written}")))
    assert f"- a: {fixed}\n" in fixed_by(repo, f"Point at {path}")


def test_another_runs_result_is_no_suggestion_for_a_pending_one(repo):
    (found,) = repo.write({**session(block(0, e="- a: `runs/r2/review.md`")), "runs/r2/brief.md": ""}).check().found
    assert (found["fix"], RESULT in found["help"]) == (None, False)


def test_pointers_are_references(repo):
    repo.write(session(block(1, e="- a: `runs/r1/late.md :: x`"), block(0)))
    db = Snapshot.open(str(repo.root))
    found = [(pointer.written, pointer.resolve(db).state) for pointer in run_pointers(db, db.file(MIND))]
    db.close()
    assert found == [("runs/r1/late.md", "missing"), (RESULT, "found")]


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


@pytest.mark.parametrize(
    ("config", "name"), [("", "_pause-1.md"), ("pause = 'halt-[0-9][0-9]'", "halt-01"), ("pause = ['a', 'b']", "/a")]
)
def test_a_missing_pause_marker_is_named(repo, config, name):
    repo.write({**session(block(1), block(0), paused=0), "mindlint.toml": f"[session]\n{config}"})
    assert repo.check().words.endswith(name)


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
        f"- a: xoá `src/cu/x.py` → `{RESULT}`\n- b: 3 → 5, xoá `runs/x.py` -> {RESULT}",
        f"- a: `{RESULT}` → `«gone/far/x.md»`\n- b → [x](«gone/far/y.md»), c → `{RESULT}`",
        f"| vai | kết luận | kết quả |\n|---|---|---|\n| a | đã xoá `old/x.py` | `{RESULT}` |",
        f"- a: deleted `old/x.py`, see `{RESULT}` and `«gone/far/x.md»`",
        f"| vai | kết quả |\n|---|---|\n| a | `{RESULT}` |",
    ],
)
def test_pointers(repo, e):
    repo.expect("session/pointer", session(block(1, e=e), block(0, e="- cũ: `gone/far/x.md`")))


def test_a_verdict_may_name_what_git_has_deleted(repo):
    repo.write({"src/cu/x.py": ""}).commit().remove("src")
    repo.expect("session/pointer", session(block(0, e=f"- a: xoá `src/cu/x.py`, xem `{RESULT}`\n- b: `«src/cu/x.py»`")))


def test_the_close_names_a_pending_pointer_under_other_blocks(repo):
    repo.write({"runs/r1/deleted.md": ""}).commit().remove("runs/r1/deleted.md")
    older = block(0, e="- a: `runs/r1/late.md`\n- b: `runs/r1/deleted.md`\n- c: `gone/far/x.md`")
    repo.write(
        {**session(block(2), COMPACTED, older), f"{FOLDER}/_compacted-s-3.md": block(1, e="- a: `runs/r1/x.md`")}
    )
    assert repo.mind_check().found == []
    outcome = repo.mind_check("--closed")
    assert (outcome.code, [found["message"].split()[0] for found in outcome.found]) == (
        0,
        ["runs/r1/x.md", "runs/r1/late.md"],
    )


def test_a_broken_pointer_that_git_ignores_is_a_warning(repo):
    files = {**session(block(0, e="- a: `out/r1/x.md`")), ".gitignore": "out/\n"}
    assert [found["severity"] for found in repo.write(files).check().found] == ["warning"]


def test_sizes(repo):
    blocks = block(2), block(1).replace("MIND-1", "«MIND-1»"), block(0)
    repo.expect("session/mind-size", {**session(*blocks), **budget(mind_ctx_kb=0.5)})
    repo.expect("session/context-size", {**budget(session_ctx_kb=0.01), CONTEXT: "«# Context»\n\n> anh: dài\n"})


def test_a_misnamed_mind_file(repo):
    repo.expect("session/file-name", {f"{FOLDER}/Mind_3.md": "«# Mind»\n", f"{FOLDER}/reminders.md": ""})


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{\n"session_ctx_kb": 64,\n"mind_ctx_kb": «-1»\n}', "mind_ctx_kb"),
        ('{\n"mind_ctx_kb": «"32"»,\n"session_ctx_kb": «0»\n}', "session_ctx_kb"),
        ('{\n"mind_ctx_kb": 32,\n«"sesion_ctx_kb"»: 64\n}', "`session_ctx_kb` is missing"),
        ('\n«{»\n"mind_ctx_kb": 32, "_session_ctx_kb_set": ""\n}', "session_ctx_kb"),
        ('{\n"mind_ctx_kb": 32,\n«"session_ctx_kb": 64 KB»\n}', "after the key `session_ctx_kb`"),
    ],
)
def test_a_fault_of_the_budget_is_reported_once_on_its_own_line(repo, text, named):
    newer = {".claude/sessions/session-4/_mind-s-4.md": "# Mind\n"}
    assert named in repo.expect("session/budget", {**session(), **newer, BUDGET: text}).words


def test_a_missing_budget_is_reported_on_the_newest_open_mind_file(repo):
    repo.write(session()).remove(BUDGET)
    repo.expect("session/budget", {".claude/sessions/session-4/_mind-s-4.md": "«# Mind»\n"})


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
