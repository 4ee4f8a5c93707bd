"""`mind-pause`, `mind-resume`, `mind-close` and `mind-items`, and the items that `mind-new` carries."""

import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.secrets.made_up import made_up
from tests.support.repo import MINDLINT
from tests.support.saving import SAVED_AS
from tests.support.sessions import COMPACTED, CONTEXT, EMPTY, FOLDER, HEADER, MIND, block, budget, pauses, session

KEY = made_up("ghp_", 36)
WAITING = "- **Kênh** [treo-chờ-anh] Zalo hay email?"
LONG = "Một dòng rất dài của ghi chú.\n" * 1000
PAUSE = ["mind-pause", "--session", "3", "--draft", "-"]
SET_ASIDE = f"{FOLDER}/_compacted-s-3.md"


def step(repo, name, *arguments, number=3):
    return repo.run(f"mind-{name}", "--session", number, *arguments)


def pause(repo, **sections):
    return repo.run(*PAUSE, stdin=block("<k>", **sections))


def items(repo, *fields, number=3):
    listed = step(repo, "items", "--format", "json", number=number).json["items"]
    return [tuple(item[field] for field in fields or ("name", "label")) for item in listed]


def files(repo):
    return {path.name: path.read_bytes() for path in (repo.root / FOLDER).iterdir()}


def killed_before_replacing(repo, name, arguments, stdin=""):
    """Runs a command that dies as it is about to put this file in place."""
    code = f"""if True:
        import os, mindlint.commands.main
        replace = os.replace
        os.replace = lambda old, new: os._exit(9) if new.endswith({name!r}) else replace(old, new)
        mindlint.commands.main.main({arguments})"""
    done = subprocess.run([sys.executable, "-c", code], cwd=repo.root, input=stdin.encode(), check=False)
    assert done.returncode == 9


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_pause_writes_the_marker_and_the_block(repo, form):
    save = SAVED_AS[form]
    repo.write({**session(), MIND: save(HEADER + block(0))})
    assert repo.run(*PAUSE, stdin=save(block("<k>"))).code == 0
    assert (repo.root / MIND).read_bytes() == save(HEADER + block(1) + block(0))
    assert re.fullmatch(r"ts: [-\dT:]{16}\nblock: MIND-1\n", repo.read(f"{FOLDER}/_pause-1.md"))


@pytest.mark.parametrize(
    ("changed", "sections", "named"),
    [
        ({}, {"a": "ts: 1"}, "fence/ts-key"),
        ({}, {"a": "<những gì đã diễn ra từ block trước>"}, "session/placeholder"),
        ({f"{FOLDER}/logs/run.txt": KEY}, {}, "secret/token"),
        ({f"{FOLDER}/_end": ""}, {}, "closed"),
        ({MIND: HEADER + block(1) + block(0)}, {}, "_pause-1.md"),
        ({MIND: block(0)}, {"a": "a\n\n<!-- MIND-RULES-END -->"}, "every old block"),
    ],
)
def test_a_refused_pause_writes_nothing(repo, changed, sections, named):
    names, before = sorted(os.listdir(repo.write({**session(), **changed}).root / FOLDER)), repo.read(MIND)
    outcome = pause(repo, **sections)
    assert (outcome.code, named in outcome.out + outcome.err, KEY in outcome.out) == (1, True, False)
    assert (sorted(os.listdir(repo.root / FOLDER)), repo.read(MIND)) == (names, before)


def test_a_block_that_cannot_be_written_takes_its_marker_back(repo):
    before = files(repo.write(session()))
    (repo.root / MIND).chmod(0o444)
    assert (pause(repo).code, files(repo)) == (3, before)


def test_an_old_fault_fails_the_check_and_costs_no_pause(repo):
    outcome = pause(repo.write(session(block(0, d="- một"))))
    assert (outcome.code, "is saved" in outcome.out, "## MIND-1" in repo.read(MIND)) == (1, True, True)


def test_a_pause_names_what_waits_and_what_it_fails_to_settle(repo):
    repo.write(session(block(0, d=f"{WAITING}\n- **Màu** [mới-nêu]")))
    assert re.findall(r'not in this block: "(\w+)"', pause(repo).out) == ["Kênh"]
    assert "Kênh" not in pause(repo, d=WAITING).out
    assert '"Kênh" stays open' in pause(repo, d="- **Kênh báo** [đã-chốt] email").out


def test_a_kill_between_the_marker_and_the_block_is_named_and_then_mended(repo):
    killed_before_replacing(repo.write(session()), "_mind-s-3.md", PAUSE, block("<k>"))
    assert "_pause-1.md was written for MIND-1" in step(repo, "resume").out
    assert pause(repo).code == 0
    assert ([name for name in files(repo) if "pause" in name], repo.mind_check().found) == (["_pause-1.md"], [])


def test_a_marker_by_hand_is_taken_up_unless_the_mind_file_began_after_it(repo):
    assert "_pause-1.md has no block" in step(repo.write(session(paused=1)), "resume").out
    assert "Its marker is" in pause(repo).out
    step(repo.remove(MIND), "new")
    assert f"Wrote {FOLDER}/_pause-2.md" in pause(repo).out
    assert f"Wrote {FOLDER}/_pause-3.md" in pause(repo).out


def test_racing_steps_some_of_them_killed_lose_no_acknowledged_block(repo):
    runs = int(os.environ.get("MINDLINT_TEST_WRITERS", "24"))
    repo.write({**session(), **budget(mind_ctx_kb=999)})
    rng = random.Random(17)
    # Each writer that is to die does so at one of its own file operations.
    plans = [(rng.choice(["pause"] * 3 + ["resume"]), rng.choice([None, None, 0, 1, 2, 3])) for _ in range(runs)]
    dying = """if True:
        import os, sys, itertools, mindlint.commands.main
        calls = itertools.count()
        def mortal(call):
            return lambda *arguments: os._exit(9) if next(calls) == int(sys.argv[1]) else call(*arguments)
        os.fsync, os.replace = mortal(os.fsync), mortal(os.replace)
        sys.exit(mindlint.commands.main.main(sys.argv[2:]))"""

    def run(number):
        name, last_call = plans[number]
        program = MINDLINT if last_call is None else [sys.executable, "-c", dying, str(last_call)]
        arguments = PAUSE if name == "pause" else ["mind-resume", "--session", "3"]
        draft = block("<k>", a=f"cửa sổ {number}.").encode()
        return subprocess.run([*program, *arguments], cwd=repo.root, input=draft, capture_output=True).returncode

    with ThreadPoolExecutor(6) as pool:
        codes = list(pool.map(run, range(runs)))
    assert set(codes) == {0, 9}
    assert pause(repo).code == 0
    saved = [number for number, code in enumerate(codes) if code == 0 and plans[number][0] == "pause"]
    assert sorted(map(int, re.findall(r"cửa sổ (\d+)", repo.read(MIND)))) == saved
    assert (sum("pause" in name for name in files(repo)), repo.mind_check().found) == (len(saved) + 1, [])


def test_an_item_is_open_until_it_is_settled_and_may_be_raised_again(repo):
    repo.write(session(block(1, d=EMPTY), block(0, d=f"{WAITING}\n- Màu [mới-nêu] đỏ?\n- Màu [đang-cãi] nền?")))
    assert items(repo, "name", "block", "age") == [("Kênh", 0, 1), ("Màu", 0, 1), ("Màu", 0, 1)]
    pause(repo, d="- kênh [gần-chốt] email\n- **màu** [đã-chốt]")
    assert items(repo, "label", "block", "age") == [("gần-chốt", 2, 2)]
    pause(repo, d="- **Màu** [mới-nêu]")
    assert step(repo, "items").out.splitlines() == [
        "kênh [gần-chốt]: last in MIND-2; raised 3 blocks ago",
        "Màu [mới-nêu]: last in MIND-3; raised in the top block",
        "2 open items in session 3.",
    ]


def test_a_teams_own_labels(repo):
    config = "[session]\nlabels = ['open', 'blocked']\ncarry-labels = ['blocked']\nsettled-labels = ['done']\n"
    repo.write({**session(block(0, d="- **A** [blocked]\n- **B** [open] not done")), "mindlint.toml": config})
    assert 'Still blocked, and not in this block: "A"' in pause(repo, d="- **B** [done]").out
    assert items(repo) == [("A", "blocked")]


def test_items_of_a_block_that_only_git_holds(repo):
    repo.write(session(block(2, d=EMPTY), COMPACTED, block(0, d=EMPTY)))
    assert "MIND-1 cannot be found" in step(repo, "items").err
    compacted = repo.read(MIND)
    repo.write(session(block(2, d=EMPTY), block(1, d=WAITING), block(0, d=EMPTY))).commit().write({MIND: compacted})
    assert items(repo) == [("Kênh", "treo-chờ-anh")]


def test_a_compaction_that_was_killed_sets_nothing_aside_twice(repo):
    repo.write(session(block(2), block(1, a=LONG, d=WAITING), block(0))).commit()
    killed_before_replacing(repo, "_mind-s-3.md", ["mind-compact", "--session", "3"])
    assert step(repo, "compact").code == 0
    assert repo.read(SET_ASIDE) == block(1, a=LONG, d=WAITING).rstrip() + "\n"
    pause(repo, a=LONG)
    pause(repo)
    assert step(repo.commit(), "compact").code == 0
    assert re.findall("## MIND-(.)", repo.read(SET_ASIDE)) == ["1", "2", "3"]
    assert (("Kênh", "treo-chờ-anh") in items(repo), repo.mind_check("--audit").found) == (True, [])


def test_compacting_names_gits_refusal(repo, monkeypatch):
    repo.write(session(block(2), block(1, a=LONG), block(0))).commit()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    said = step(repo, "compact").err
    assert ("git refuses" in said, "commit the file" in said) == (True, False)


@pytest.mark.parametrize("paused", [0, 2])
def test_the_next_session_starts_with_the_items_to_carry(repo, paused):
    listed = f"1. **Kênh** [treo-chờ-anh] khoá {KEY},\n   hay email?\n   - rẻ hơn\n2. **Màu** [mới-nêu]"
    table = "| ý | nhãn |\n|---|---|\n| Tên lệnh | gần-chốt |"
    repo.write({**session(block(1, d=table), block(0, d=listed)), **pauses(paused, ".claude/sessions/session-5")})
    assert step(repo, "new", number=5).code == 0
    text = repo.read(".claude/sessions/session-5/_mind-s-5.md")
    assert re.search(
        r"- \*\*Kênh.*khoá \[đã che \w{8}\],\n  hay email\?\n  - rẻ hơn\n- Tên lệnh — gần-chốt\n\n###", text
    )
    assert items(repo, "name", "raised", number=5) == [
        ("Kênh", {"session": 3, "block": 0}),
        ("Tên lệnh", {"session": 3, "block": 1}),
    ]
    rules = step(repo, "check", "--audit", "--format", "json", number=5).rules
    assert rules == ([] if paused else ["session/placeholder"])


def test_a_new_session_gets_a_context_file_unless_it_has_one(repo):
    step(repo, "new")
    assert repo.read(CONTEXT) == "# _context-s-3\n"
    step(repo.remove(MIND).write({CONTEXT: "> anh: giữ\n"}), "new")
    assert repo.read(CONTEXT) == "> anh: giữ\n"


def test_a_close_writes_the_true_counts_once(repo):
    outcome = step(repo.write(session(block(1), block(0, d=WAITING))), "close")
    assert re.search(r'Goes on.*"Kênh".*\nOpen, and not carried.*"Tên gói"', outcome.out)
    assert repo.read(f"{FOLDER}/_end").endswith("\nmarkers: _pause=1 mind-blocks=2\n")
    before = files(repo.write({f"{FOLDER}/_end": "ts: 1\n"}))
    assert (step(repo, "close").code, step(repo, "resume").code, files(repo)) == (0, 1, before)


@pytest.mark.parametrize("changed", [session(block(0, e="- a: `runs/r1/late.md`")), {CONTEXT: KEY}])
def test_a_close_that_fails_leaves_the_session_open(repo, changed):
    before = files(repo.write({**session(), **changed}))
    assert (step(repo, "close").code, files(repo)) == (1, before)


def test_a_resume_prints_each_named_part_once(repo):
    status = "# Tình hình\n\n## 1. 📍 Current state\n\nXanh.\n\n### Next\n\nĐo.\n\n## State\n\nCũ.\n"
    named = ["đoạn CURRENT STATE", "next", "current state", "segment mới nhất"]
    sources = [*(f"STATUS.md :: {part}" for part in named), "WAL.md :: wf", "WAL.md", "./WAL.md", MIND, "../out.md"]
    repo.write({**session(block(0, a="Riêng.", d=WAITING)), **budget(tiep_reload={"sources": sources})})
    repo.write({"STATUS.md": status, "WAL.md": "# wf\n\nSổ.\n", "../out.md": "Ngoài."})
    outcome = step(repo, "resume")
    counts = [outcome.out.count(word) for word in ("Riêng.", "Xanh.", "Đo.", "Sổ.", "Cũ.", "Ngoài.", "Zalo hay email")]
    assert (outcome.code, counts) == (0, [1, 1, 1, 1, 0, 0, 2])
    assert "==> STATUS.md :: segment mới nhất <==\n(No heading fits" in outcome.out
    assert "_tiep-2.md" in step(repo, "resume").out


def test_a_resume_gives_the_memory_of_a_failing_session_and_no_secret(repo):
    repo.write(session(block(0, a="Riêng.\x1b[2J", d=f"- {KEY} [mới-nêu]")))
    repo.write({**budget(tiep_reload={"sources": [CONTEXT]}), CONTEXT: f"> anh: {KEY}\n"})
    outcome = step(repo, "resume")
    assert (outcome.code, "Riêng." in outcome.out, "\x1b" in outcome.out) == (1, True, False)
    assert KEY not in outcome.out + step(repo, "items").out + step(repo, "items", "--format", "json").out


def test_a_secret_that_another_file_gives_away_is_neither_reloaded_nor_carried(repo):
    password = made_up("Kho@", 9) + "!"
    repo.write(session(block(0, d=f"- {password} [treo-chờ-anh]\n- dùng {password}")))
    repo.write({CONTEXT: f"> anh: mật khẩu: `{password}`\n", "WAL.md": f"thử {password}\n"})
    repo.write(budget(tiep_reload={"sources": ["WAL.md"]}))
    said = step(repo, "resume").out.partition("==>")[2] + step(repo, "items").out + step(repo, "new", number=4).out
    said += repo.read(MIND.replace("3", "4"))
    assert ("thử" in said, password[:-1] in said) == (True, False)


def test_no_finding_shows_a_secret_that_another_file_gives_away(repo):
    password = made_up("Kho@", 9) + "!"
    repo.write({**session(block(0, d=f"- dùng {password}")), CONTEXT: f"> anh: mật khẩu: `{password}`\n"})
    for outcome in (repo.run("check"), step(repo, "resume"), step(repo, "close"), pause(repo, d=f"- lại {password}")):
        assert ("secret/password" in outcome.out, password in outcome.out) == (True, False)


def test_neither_mind_check_nor_the_next_session_shows_such_a_secret(repo):
    password = made_up("Kho@", 9)
    repo.write(session(block(0, d=f"- **{password}** [treo-chờ-anh]", e=f"- a: `runs/{password}/x.md`")))
    repo.write({CONTEXT: f"> anh: mật khẩu: `{password}`\n", MIND.replace("3", "4"): block(0)})
    said = step(repo, "check").out + step(repo, "check", "--audit", number=4).out
    assert ("session/pointer" in said, "session/carry" in said, password in said) == (True, True, False)
