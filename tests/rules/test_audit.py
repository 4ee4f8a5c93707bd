"""Checks 11 to 17. test_old_blocks.py has check 10."""

import subprocess

import pytest

from mindlint.config.places import BUDGET
from tests.secrets.made_up import made_up
from tests.support.sessions import COMPACTED, CONTEXT, EMPTY, FOLDER, HEADER, MIND, block, budget, marked, session

EARLIER = ".claude/sessions/session-1/_mind-s-1.md"
SET_ASIDE = f"{FOLDER}/_compacted-s-3.md"
LEDGER = ".claude/WAL.md"


def test_git_is_not_started_for_each_session(repo, monkeypatch):
    started = []

    class Counted(subprocess.Popen):
        def __init__(self, command, **options):
            started.append(command)
            super().__init__(command, **options)

    counts = []
    for sessions in (20, 60):
        for n in range(sessions):
            folder = f".claude/sessions/session-{n}"
            repo.write(
                {**budget(), f"{folder}/_mind-s-{n}.md": block(0, e=EMPTY), f"{folder}/{'_end' if n % 2 else 'x'}": ""}
            )
        repo.commit()
        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "Popen", Counted)
            repo.check("--no-cache")
        counts.append(len(started))
        started.clear()
    assert counts[0] == counts[1] > 0


@pytest.mark.parametrize(
    ("then", "now", "carried"),
    [
        ("- **Cỡ bộ đệm** [treo-chờ-anh] bao nhiêu?", "- **CỠ BỘ ĐỆM** [đã-chốt] 64", True),
        ("- [gần-chốt] đổi tên lệnh: ngắn hơn", "- Đổi tên lệnh [mới-nêu] lại bàn", True),
        ("- **缓存大小** [waiting-on-owner]", "- 缓存大小：64 [settled]", True),
        ("- **Màu chữ** [mới-nêu]", EMPTY, True),
        ("- **Cỡ bộ đệm** [treo-chờ-anh]", "- **Khác** [mới-nêu] xem cỡ bộ đệm", False),
        ("- **Báo cáo** [treo-chờ-anh]", "- **Báo cáo tồn kho** [đã-chốt]", False),
    ],
)
def test_carry(repo, then, now, carried):
    current = block(0, a="Cỡ bộ đệm và báo cáo.", d=now)
    earlier = {EARLIER: HEADER + block(1, d=EMPTY) + block(0, d=then), ".claude/sessions/session-2/notes.md": ""}
    repo.expect("session/carry", {**session(current if carried else marked(current, "### D")), **earlier})


def test_a_settled_item_is_not_carried(repo):
    earlier = block(1, d="- **Cỡ** [đã-chốt] 64") + block(0, d="- **Cỡ** [treo-chờ-anh]")
    repo.expect("session/carry", {**session(), EARLIER: earlier})


def test_a_carry_finding_keeps_the_key_that_baselines_have(repo):
    repo.write({**session(), EARLIER: block(0, d="- **Cỡ** [gần-chốt] 64\n- Tên lệnh [gần-chốt] ngắn, hay dài?")})
    repo.run("check", "--write-baseline")
    baseline = repo.read(".mindlint-baseline.json")
    assert all(f'"{key}"' in baseline for key in ("Cỡ", "Tên lệnh ngắn, hay dài?"))


@pytest.mark.parametrize(
    "sections",
    [
        {"a": "«<những gì đã diễn ra từ block trước>»", "d": "- **«<name>»** [mới-nêu] «<the open question>»"},
        {"e": "- «<vai>»: ĐẠT → `«<đường dẫn kết quả>»`"},
        {"a": "Thẻ <label> và <name> của sub-<role>.md: `<the open question>`\n\n```\n<verdict>\n```"},
        {"a": "<details open>\n\nx < y và y > z"},
    ],
)
def test_the_kits_prompts_warn_in_a_block_and_fail_a_draft(repo, sections):
    text = block(0, **sections)
    found = repo.expect("session/placeholder", session(text)).found
    assert all(finding["severity"] == "warning" for finding in found)
    draft = repo.mind_check("--draft", "-", stdin=text.replace("«", "").replace("»", "").replace("MIND-0", "MIND-1"))
    assert (draft.code, draft.json["checks"][-1]["number"]) == ((1, 12) if found else (0, 9))


def test_the_prompts_of_a_projects_own_command(repo):
    own = {".claude/commands/pause.md": "Xem <tệp khác>\n\n```\n## MIND-<k>\n<tóm tắt>\n<br>\n```\n"}
    repo.expect("session/placeholder", {**session(block(0, a="«<tóm tắt>» <br> <tệp khác>")), **own})


def test_placeholders(repo):
    repo.expect("session/placeholder", session(block(0, a="Lúc «{{TS}}», xem `{{ mã }}` và ${{ secrets.X }}.")))
    untouched = "## «MIND-0»\n" + "".join(f"### {letter}\n{EMPTY}\n" for letter in "ABCD") + "### E\nĐiền vào đây.\n"
    repo.expect(
        "session/placeholder", {MIND: untouched, ".claude/templates/session-mind-template.md": "Điền vào đây.\n"}
    )


def test_run_coverage(repo):
    ledger = {".claude/WAL.md": "- wf: `runs/r1` (PASS/FAIL) 2026/07/26\nwf: none\nnext: runs/r3\n", "runs/r2/a.md": ""}
    repo.expect("session/run-coverage", {**session(block(1, e=EMPTY), block(0)), **ledger})
    ledger[".claude/WAL.md"] += "wf: runs/r2\n"
    repo.expect("session/run-coverage", {**session(marked(block(0), "### E")), **ledger})
    repo.expect("session/run-coverage", session(block(2), COMPACTED, block(0)))


@pytest.mark.parametrize(
    ("line", "e", "status"),
    [
        ("2026-07-26-S1-review", EMPTY, "flag"),
        ("2026-07-26-S1-review (10:05)", "- a: `runs/2026-07-26-S1-review/sub-a.md`", "pass"),
        ("r1, 2026-07-26-S1-review", None, "flag"),
        ("wf_7c1d running", None, "flag"),
        ("wf_7c1d running", "- wf_7c1d: `runs/r1`", "pass"),
        ("review", EMPTY, "flag"),
        ("\n  - runs/r1\n  - 2026-07-26-S1-review", None, "flag"),
        ("\n- next: step-2", EMPTY, "pass"),
        ("none\n2026-07-26 10:05 wf: runs/r2", None, "flag"),
        ("none\n| wf: runs/r1 | step-2 |", None, "pass"),
        ("(none since 10h30)", EMPTY, "pass"),
        ("—", EMPTY, "pass"),
        ("soát lại phần in", EMPTY, "skip"),
    ],
)
def test_a_run_that_the_ledger_names_by_its_id(repo, line, e, status):
    repo.write({**session(block(0, e=e)), LEDGER: f"wf: {line}\n", "runs/2026-07-26-S1-review/sub-a.md": ""})
    assert repo.mind_check("--audit").status(13) == status


def test_runs_are_covered_by_compacted_blocks_and_by_earlier_sessions(repo):
    repo.write({**session(block(2, e=EMPTY), COMPACTED, block(0, e=EMPTY)), LEDGER: "wf: runs/r1\n"})
    assert repo.write({SET_ASIDE: block(1)}).mind_check("--audit").status(13) == "pass"
    assert repo.write({SET_ASIDE: block(1, e=EMPTY)}).mind_check("--audit").status(13) == "flag"
    repo.write({".claude/sessions/session-2/_mind-s-2.md": block(0, e=EMPTY)})
    assert repo.write({EARLIER: block(0)}).mind_check("--audit").status(13) == "pass"


def reloading(*sources):
    return {**session(), BUDGET: budget(tiep_reload={"sources": sources})[BUDGET]}


def test_reload_sources(repo):
    files = reloading(f"{FOLDER[:-1]}<N>/_mind-s-<N>.md :: gì cũng được", "gone.md", 7)
    text = marked(marked(files[BUDGET], '"gone.md"'), "7")
    assert repo.expect("session/reload-source", {**files, BUDGET: text}).words.count("tiep_reload.sources") == 2


def test_a_heading_is_named_without_its_date(repo):
    repo.write({**reloading("STATUS.md :: đoạn CURRENT STATE"), "STATUS.md": "## CURRENT STATE\n"}).commit()
    repo.write({"STATUS.md": "## State\n\nOther.\n\n## Current state (2026-07-26)\n\nGreen.\n"})
    printed = repo.run("mind-resume", "--session", "3").out
    assert ("Green." in printed, "Other." in printed, "reload-source" in printed) == (True, False, False)


@pytest.mark.parametrize(
    ("hidden", "status"),
    [
        ("hoa-sen", "pass"),
        ("mã cửa hoa-sen", "pass"),
        ("đừng đụng bảng cũ", "flag"),
        ("不要改旧表", "flag"),
        ("seed: maple river tunnel oyster cabin lunar pepper wisdom gravity salmon helmet violin", "pass"),
    ],
)
def test_a_mask_stands_for_a_secret_and_not_for_a_sentence(repo, hidden, status):
    def holding(text):
        return {**session(block(1), block(0, a=f"Ghi: {text}")), CONTEXT: f"> anh: {text}\n"}

    outcome = repo.write(holding(hidden)).commit().write(holding("[đã che a1b2c3d4]")).mind_check("--audit")
    assert (outcome.status(10), outcome.status(15)) == (status, status)


def test_a_reload_section_is_missed_only_if_it_was_once_there(repo):
    files = reloading("STATUS.md :: đoạn CURRENT STATE", "STATUS.md :: segment mới nhất")
    repo.write({**files, "STATUS.md": "# Tình hình\n\n## 📍 Current state\n"}).commit()
    assert repo.check().found == []
    files[BUDGET] = marked(files[BUDGET], '"STATUS.md :: \\u0111o\\u1ea1n CURRENT STATE"')
    for commit in (False, True):
        outcome = repo.expect("session/reload-source", {**files, "STATUS.md": "# Tình hình\n\n## Now\n"}, commit=commit)
        assert "Current state" in outcome.words


KEY = made_up("ghp_", 36)
SAID = f"# Context\n\n> anh: đừng đụng bảng cũ\n\n> anh: khoá là {KEY} nhé"


@pytest.mark.parametrize(
    "text",
    [
        SAID + ", giữ kỹ\n\n> anh: làm tiếp\n",
        SAID.replace("# Context", "# Lời anh\n\nGhi chú.").replace("\n", "\r\n"),
        SAID.replace(KEY, "[đã che 0a1b2c3d]") + "\n\n> anh: làm tiếp\n",
        "«> anh: làm tiếp»\n",
        SAID.replace("> anh: đừng đụng bảng cũ", "«> anh: cứ đụng bảng cũ»"),
        SAID.replace(f"> anh: khoá là {KEY} nhé", "«> anh: bỏ [đã che 0a1b2c3d] nhé»"),
    ],
    ids=["grown", "retitled", "masked", "overwritten", "edited", "masked and edited"],
)
@pytest.mark.parametrize("commit", [False, True])
def test_the_context_file_only_grows(repo, text, commit):
    repo.write({**session(), CONTEXT: SAID}).commit()
    repo.expect("session/append-only", {CONTEXT: text}, commit=commit)


def test_a_context_file_that_was_restored_or_deleted(repo):
    for text in ("> anh: một\n", "> anh: nhầm\n", "> anh: một\n\n> anh: hai\n"):
        repo.write({**session(), CONTEXT: text}).commit()
    assert repo.mind_check("--audit").status(15) == "pass"
    assert repo.remove(CONTEXT).commit().mind_check("--audit").status(15) == "flag"


def test_compacted_text_is_in_its_file_or_in_a_commit_of_this_branch(repo):
    compacted = session(block(2), COMPACTED, block(0))
    assert repo.write(compacted).mind_check("--audit").status(16) == "skip"
    repo.expect("session/compacted", {MIND: marked(compacted[MIND], "MIND-1")}, commit=True)
    assert repo.write({SET_ASIDE: block(1)}).mind_check("--audit").status(16) == "pass"
    repo.remove(SET_ASIDE).write(session(block(2), block(1), block(0))).commit()
    assert repo.write(compacted).commit().mind_check("--audit").status(16) == "pass"


def test_a_role_must_write_in_its_diary_during_the_session(repo):
    def silent():
        return sorted(found["message"].split(" is a run of ")[1].split(",")[0] for found in repo.check().found)

    diaries = {f"diary/{role}/MEMORY.md": "Cũ.\n" for role in ("ctx", "tester")}
    old = {**diaries, "runs/r1/sub-old.md": "", ".claude/agents/ctx-audit.md": "---\nname: a\ndescription: b\n---\n"}
    start = repo.write({**old, "mindlint.toml": "[session]\ndiary = 'diary/<role>/'"}).commit().git("rev-parse", "HEAD")
    results = {f"{FOLDER}/sub-ctx-audit-open.md": "PASS\n", "runs/r1/sub-tester-2.md": "PASS\n"}
    repo.write({**session(block(0).replace("09:30", f"09:30 @ {start[:8]}")), **results})
    assert silent() == ["ctx-audit", "tester"]
    repo.write({"diary/tester/MEMORY.md": "Cũ.\nMới.\n"}).git("commit", "-qam", "diary")
    repo.commit()
    assert silent() == ["ctx-audit"]
    assert repo.write({"diary/ctx-audit/MEMORY.md": "Mới.\n"}).mind_check("--audit").status(17) == "pass"
    repo.write({".claude/workflows/runs/r9/sub-ctx.md": "PASS\n"})
    assert silent() == ["ctx"]
    assert repo.remove("mindlint.toml").mind_check("--audit").status(17) == "skip"
