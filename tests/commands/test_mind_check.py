import os
import re
import subprocess

import pytest

import mindlint
from mindlint.commands.arguments import parse
from mindlint.commands.main import plain_mind_check
from mindlint.config.places import BUDGET
from tests.secrets.made_up import made_up
from tests.support.repo import MINDLINT
from tests.support.sessions import CONTEXT, FOLDER, HEADER, MIND, block, budget, session

LONG = "Một dòng rất dài của ghi chú.\n" * 900


@pytest.mark.parametrize("language", ["en", "vi"])
def test_the_real_template_with_one_pause_passes(repo, language):
    repo.run("init", "--session", "--lang", language)
    repo.run("mind-new", "--session", 3)
    repo.write({f"{FOLDER}/_pause-1.md": "ts: 1\n", CONTEXT: "", "runs/r1/review.md": ""})
    assert repo.run("mind-add", "--session", 3, "--draft", "-", stdin=block(1)).code == 0
    outcome = repo.mind_check()
    assert (outcome.found, {check["status"] for check in outcome.json["checks"]}) == ([], {"pass"})


def test_a_quote_fails_with_its_place_unless_it_is_in_the_rules(repo):
    assert "> anh:" in HEADER
    assert repo.write(session()).mind_check().code == 0
    outcome = repo.write(session(block(0, a="> anh: làm đi"))).run("mind-check", "--session", 3)
    assert (outcome.code, f"{MIND}:17:1" in outcome.out, " 1  fail" in outcome.out) == (1, True, True)


def test_the_ts_fence_is_the_public_pattern(repo, monkeypatch):
    repo.write(session(block(0, a="TS : 1")))
    assert repo.mind_check().status(2) == "fail"
    monkeypatch.setattr(mindlint, "TS_KEY_RE", re.compile(r"^ts:", re.MULTILINE))
    assert repo.mind_check().status(2) == "pass"


def test_the_check_and_the_sweep_are_two_nets(repo):
    repo.write(session(block(0, a="sk-test123")))
    assert (repo.mind_check().status(3), repo.run("secrets-sweep", "--session", 3).code) == ("fail", 1)
    repo.write({MIND: HEADER.replace("Cấm", made_up("ghp_", 36)) + block(0)}).remove(BUDGET)
    assert repo.run("secrets-sweep", "--session", 3).code == 1
    assert repo.write(budget()).mind_check().status(3) == "pass"


@pytest.mark.parametrize(
    ("pointer", "statuses"),
    [
        ("runs/r1/review.md", ["pass", "pass"]),
        ("runs/r1/tests.md", ["flag", "fail"]),
        ("runs/r1/reveiw.md", ["flag", "fail"]),
        ("runs/r9/review2.md", ["fail", "fail"]),
    ],
)
def test_pointers_when_open_and_closed(repo, pointer, statuses):
    repo.write(session(block(0, e=f"- a: `{pointer}`")))
    assert [repo.mind_check().status(4), repo.mind_check("--closed").status(4)] == statuses


def test_a_pending_pointer_says_to_wait(repo):
    words = repo.write(session(block(0, e="- a: `runs/r1/reveiw.md`"))).mind_check().words
    assert re.search("wait.*review.md", words)
    assert not re.search("remov|delet|take", words)


@pytest.mark.parametrize(("blocks", "status"), [(1, "fail"), (2, "pass"), (3, "pass"), (4, "fail")])
def test_only_the_disk_counts_pauses(repo, blocks, status):
    repo.write({**session(*map(block, reversed(range(blocks))), paused=1), f"{FOLDER}/pause-b.md": ""})
    assert repo.mind_check().status(6) == status
    assert repo.write({f"{FOLDER}/_end": "markers: _pause=9\n"}).mind_check().status(6) == status


def test_the_budget_flags_and_is_read_live(repo):
    outcome = repo.write(session(block(2), block(1, a=LONG), block(0))).mind_check()
    assert (outcome.code, outcome.status(7), "compact MIND-1" in outcome.words) == (0, "flag", True)
    assert "refuses" in repo.write(session(block(1), block(0, a=LONG), paused=2)).mind_check().words
    assert repo.write(budget(mind_ctx_kb=99)).mind_check().status(7) == "pass"


def test_the_context_file(repo):
    assert repo.write({**session(), CONTEXT: "x" * 65 * 1024}).mind_check().status(8) == "flag"
    assert repo.write({CONTEXT: "x" * 64 * 1024}).mind_check().status(8) == "pass"
    assert repo.remove(CONTEXT).write({BUDGET: '{"mind_ctx_kb": 9}'}).mind_check().status(8) == "skip"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("{", "not JSON"),
        ("[]", "object"),
        ("{}", "mind_ctx_kb"),
        ('{"mind_ctx_kb": true}', "positive"),
        ('{"mind_ctx_kb": 1}', "session_ctx_kb"),
    ],
)
def test_a_broken_budget_is_exit_3_even_with_no_mind_file(repo, text, named):
    outcome = repo.write({**session(), BUDGET: text}).remove(MIND).mind_check()
    assert (outcome.code, BUDGET in outcome.err, named in outcome.err) == (3, True, True)


@pytest.mark.parametrize(
    ("draft", "rules"),
    [
        (block(2), []),
        (block("<k>"), []),
        (block(7), ["session/block-number"]),
        ("Chỉ là ghi chú.\n", ["session/block-number"]),
        (
            block(2, a="<!-- MIND-RULES-END -->").replace("### A", "ts: 1\n### A") + "x",
            ["fence/ts-key", "session/section"],
        ),
        ("Lời dẫn.\n\n" + block(2), ["session/enclosure"]),
    ],
)
def test_drafts(repo, draft, rules):
    outcome = repo.write(session(block(1), block(0))).mind_check("--draft", "-", stdin=draft)
    assert (outcome.rules, outcome.status(6), outcome.status(7)) == (rules, "skip", "skip")


def test_a_draft_from_outside_the_project_in_utf16(repo, tmp_path):
    (tmp_path / "draft.txt").write_bytes(block(0, d="- một").encode("utf-16"))
    assert repo.write(session()).remove(MIND).mind_check("--draft", tmp_path / "draft.txt").rules == ["session/label"]
    assert repo.mind_check("--draft", "gone.md").code == 3


def test_a_misnamed_file_is_named_in_each_skip(repo):
    outcome = repo.write({**session(), f"{FOLDER}/_mind-s3.md": ""}).remove(MIND).mind_check()
    assert (outcome.code, "_mind-s3.md" in outcome.json["checks"][0]["reason"]) == (0, True)
    assert repo.mind_check("--closed").code == 1
    assert repo.remove(f"{FOLDER}/_mind-s3.md").mind_check("--closed").rules == ["session/file-name"]


def test_each_skip_has_a_reason(repo):
    checks = repo.write({**session(), "mindlint.toml": "rules.fence = 'off'"}).mind_check("--audit").json["checks"]
    assert [check["number"] for check in checks if check["status"] == "skip" and check["reason"]] == [
        1,
        2,
        10,
        11,
        13,
        14,
        15,
        17,
    ]


def test_the_session_must_be_named_and_exist(repo):
    assert repo.write(session()).run("mind-check").code == repo.run("mind-check", "--session", "../x").code == 2
    assert repo.run("mind-check", "--session", 9).code == 3


def test_the_baseline_is_ignored(repo):
    repo.write(session(block(0, a="ts: 1"))).run("check", "--write-baseline")
    assert (repo.check().code, repo.mind_check().code) == (0, 1)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_that_cannot_print_the_text(repo, encoding):
    command, environment = [*MINDLINT, "mind-check", "--session", "3"], {**os.environ, "PYTHONIOENCODING": encoding}
    root = repo.write(session(block(0, d="- đ 密"))).root
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr, b"\\u0111" in done.stdout) == (1, b"", True)


def test_no_config_turns_the_sweep_off(repo):
    repo.write({**session(block(0, a="sk-test123")), "mindlint.toml": "rules.secret = 'off'"})
    assert repo.run("secrets-sweep", "--session", 3).code == 1


@pytest.mark.parametrize("flags", [[], ["--audit"], ["--closed", "--audit"]])
def test_the_short_cut_reads_the_options_as_the_parser_does(flags):
    arguments = ["mind-check", "--session", "07", *flags]
    assert vars(plain_mind_check(arguments)) == vars(parse(arguments))


@pytest.mark.parametrize("rest", [[], ["x"], ["\u0663"], ["1234567890"], ["3", "--draft", "-"], ["3", "-h"]])
def test_anything_else_goes_to_the_parser(rest):
    assert plain_mind_check(["mind-check", "--session", *rest]) is None
