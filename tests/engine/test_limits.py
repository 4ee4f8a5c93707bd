import pytest

from mindlint import limits
from mindlint.rules.ref import anchor
from tests.secrets.made_up import made_up

BAD = "\n[a](gone.md)\n"


@pytest.mark.parametrize(
    "text",
    [">" * 200, "> # h\nb\n" * 3000, "[" * 20_000 + "](", "---\na: " + "[" * 200 + "]" * 200 + "\n---\n"],
    ids=["nesting", "lazy quote", "brackets", "yaml"],
)
def test_costly_text_is_refused_and_still_scanned_for_secrets(repo, text):
    rules = repo.write({".claude/commands/a.md": f"{text}\n\n{made_up('ghp_', 36)}\n"}).check().rules
    assert rules == ["lint/limit", "secret/token"]


@pytest.mark.parametrize(
    "text",
    [
        "a `b/c.md` d.ts:1 " * 5000,
        " ".join("`" * n for n in range(1, 300)),
        "|a|\n|-|\n" + "|`b`|\n" * 5000,
        "@a " * 5000,
    ],
    ids=["one line", "backticks", "table", "imports"],
)
def test_long_text_is_read_to_its_end(repo, text):
    assert repo.write({"CLAUDE.md": text + "\n" + BAD}).check().rules == ["ref/link"]


def test_a_file_over_the_limit_spoils_nothing_else(repo, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    outcome = repo.write({"CLAUDE.md": "a" * 101, "AGENTS.md": "[a](CLAUDE.md#x)" + BAD}).check("--select", "ref")
    assert [(found["path"], found["rule"]) for found in outcome.found] == [
        ("AGENTS.md", "ref/link"),
        ("CLAUDE.md", "lint/limit"),
    ]


def test_a_rule_that_crashes_is_a_finding_and_the_others_run(repo, monkeypatch):
    monkeypatch.setattr(anchor, "link_references", lambda file: 1 / 0)
    outcome = repo.write({"CLAUDE.md": BAD}).check()
    assert (outcome.code, outcome.rules, "ref/anchor crashed" in outcome.words) == (1, ["lint/crash", "ref/link"], True)
