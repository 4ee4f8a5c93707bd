"""Checks 10 to 14."""

import subprocess

import pytest

from mindlint.config.places import BUDGET
from tests.secrets.made_up import made_up
from tests.support.sessions import EMPTY, FOLDER, HEADER, MIND, block, budget, session

EARLIER = ".claude/sessions/session-1/_mind-s-1.md"
COMPACTED = "## MIND-1 — 2026-03-02T09:30\n\n(đã nén — 1a2b3c4d)\n\n"


def marked(text, part="MIND-0"):
    return text.replace(part, f"«{part}»", 1)


@pytest.mark.parametrize(
    "blocks",
    [
        (block(2, a="Sửa."), block(1), block(0)),
        (block(2), block(1), marked(block(0, a="Sửa."))),
        (marked(block(2), "MIND-2"), block(0)),
        (block(2), COMPACTED, block(0)),
        (block(2), block(1), block(0).replace("Windows", "[đã che 0a1b2c3d]")),
        (block(2), block(1), marked(block(0).replace("Windows.", "[đã che 0a1b2c3d]").replace("khoá", "mở"))),
    ],
    ids=["top", "old", "dropped", "compacted", "masked", "masked and changed"],
)
@pytest.mark.parametrize("commit", [False, True])
def test_old_blocks(repo, blocks, commit):
    repo.write(session(block(2), block(1), block(0))).commit()
    repo.expect("session/immutable", session(*blocks, paused=2), commit=commit)


def test_a_block_may_change_until_it_is_below_the_top(repo):
    repo.write(session(block(0))).commit().write(session(block(1), block(0, a="Sửa."))).commit()
    assert repo.check().found == []


def test_a_block_may_be_mended_once(repo):
    repo.write(session(block(1), block(0, d="- một"))).commit()
    assert repo.write(session(block(1), block(0, d="- một [mới-nêu]"))).commit().check().found == []
    assert repo.write(session(block(1), block(0, d="- hai [mới-nêu]"))).check().rules == ["session/immutable"]


def test_a_secret_may_be_masked(repo):
    repo.write(session(block(1), block(0, a=f"khoá {made_up('ghp_', 36)}"))).commit()
    assert repo.check("--fix").found == []


def test_a_closed_session_is_held_to_head(repo):
    repo.write(session(block(1), block(0))).commit().write(
        {**session(block(1), block(0, a="Sửa.")), f"{FOLDER}/_end": ""}
    )
    assert repo.check().rules == ["session/immutable"]
    assert repo.commit().check().rules == []


def test_git_is_not_started_for_each_session(repo, monkeypatch):
    started = []

    class Counted(subprocess.Popen):
        def __init__(self, command, **options):
            started.append(command)
            super().__init__(command, **options)

    counts = []
    for sessions in (2, 20):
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
        ("- **Cỡ bộ đệm** [treo-chờ-anh] bao nhiêu?", "Đã chốt co bo dem là 64.", True),
        ("- [gần-chốt] đổi tên lệnh cho ngắn hơn", "- Đổi tên lệnh ngắn hơn: xong", True),
        ("- **缓存大小** [waiting-on-owner]", "已决定缓存大小为 64。", True),
        ("- **Cache sizes** [nearly-settled]", "The cache size is 64.", True),
        ("- **锁** [nearly-settled]", "别的。", False),
        ("- **Màu chữ** [mới-nêu]", "Khác.", True),
        ("- **Cỡ bộ đệm** [treo-chờ-anh]", "Thử bộ đệm.", False),
        ("- **缓存大小** [nearly-settled]", "清空缓存。", False),
    ],
)
def test_carry(repo, then, now, carried):
    current = block(0, a=now)
    repo.expect(
        "session/carry",
        {**session(current if carried else marked(current, "### D")), EARLIER: HEADER + block(0, d=then)},
    )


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


def test_reload_sources(repo):
    text = budget(tiep_reload={"sources": [f"{FOLDER[:-1]}<N>/_mind-s-<N>.md :: gì cũng được", "gone.md"]})[BUDGET]
    repo.expect("session/reload-source", {**session(), BUDGET: text.replace('"gone.md"', '«"gone.md"»')})
