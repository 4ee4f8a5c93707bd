import os
import stat
from unittest import mock

import pytest

from mindlint.commands import check_steps
from mindlint.config.places import BASELINE
from tests.secrets.made_up import made_up

BAD = "[a](gone.md)\n"
FIXABLE = {"CLAUDE.md": "a\r\n[a](DOC.md)\nb\r", "doc.md": ""}


def paths(outcome):
    return sorted({found["path"] for found in outcome.found})


def test_an_empty_folder_is_clean(repo):
    assert (repo.run().code, repo.check().json["summary"]["files"]) == (0, 0)


def test_named_files_and_folders(repo):
    repo.write(dict.fromkeys(["CLAUDE.md", "README.md", "docs/a.md", "docs/b/c.md"], BAD))
    assert paths(repo.check()) == paths(repo.check(".")) == ["CLAUDE.md"]
    assert paths(repo.check("docs", "README.md")) == ["README.md", "docs/a.md", "docs/b/c.md"]
    assert repo.write({"notes.txt": made_up("ghp_", 36)}).check("notes.txt").rules == ["secret/token"]


def test_the_root_is_found_upward_or_from_the_path(repo, tmp_path):
    repo.write({"mindlint.toml": "", "a/CLAUDE.md": BAD})
    for folder, arguments in ((repo.root / "a", []), (tmp_path, ["project/a"]), (tmp_path, ["--root", "project"])):
        assert paths(type(repo)(folder).check(*arguments)) == ["a/CLAUDE.md"]


def test_stdin_stands_in_for_a_file_that_need_not_exist(repo):
    assert paths(repo.check("--stdin-filename", "new/a.md", stdin=BAD + "[self](a.md)\n")) == ["new/a.md"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--nonsense"],
        ["chek"],
        ["check", "gone.md"],
        ["--select", "ref/lnik"],
        ["--root", "gone"],
        ["--config", "gone"],
        ["rule", "x"],
        ["--fix", "--stdin-filename", "a.md"],
    ],
    ids=" ".join,
)
def test_a_wrong_command_line_is_exit_2(repo, arguments):
    outcome = repo.run(*arguments)
    assert (outcome.code, bool(outcome.err), outcome.out) == (2, True, "")


def test_levels_from_the_most_particular(repo):
    config = "[rules]\nref = 'off'\n'ref/link' = 'warning'\n[[override]]\nfiles = ['a/']\nrules = { ref = 'info' }\n"
    repo.write({"mindlint.toml": config, "CLAUDE.md": BAD + "[b](#x)\n", "a/CLAUDE.md": BAD})
    assert [found["severity"] for found in repo.check().found] == ["warning", "info"]
    assert (repo.check().code, repo.check("--strict").code, repo.check("--strict", "--ignore", "ref").code) == (0, 1, 0)


def test_a_fix_keeps_mixed_line_ends_the_mode_and_a_symlink(repo):
    repo.write({**FIXABLE, "AGENTS.md": FIXABLE["CLAUDE.md"]}).remove("CLAUDE.md").link("CLAUDE.md", "AGENTS.md")
    (repo.root / "AGENTS.md").chmod(0o640)
    assert repo.check("--fix").code == 0
    assert (repo.read("CLAUDE.md"), (repo.root / "CLAUDE.md").is_symlink()) == ("a\r\n[a](doc.md)\nb\r", True)
    assert stat.S_IMODE((repo.root / "AGENTS.md").stat().st_mode) == 0o640


def test_a_file_that_changed_meanwhile_is_left_alone(repo, monkeypatch):
    fixed = check_steps._fixed
    monkeypatch.setattr(
        check_steps, "_fixed", lambda *given, **more: (fixed(*given, **more), repo.write({"CLAUDE.md": "new"}))[0]
    )
    outcome = repo.write(FIXABLE).check("--fix")
    assert (outcome.code, "changed" in outcome.err, repo.read("CLAUDE.md")) == (3, True, "new")
    assert sorted(os.listdir(repo.root)) == sorted(FIXABLE)


def test_the_diff_writes_nothing(repo):
    outcome = repo.write(FIXABLE).run("check", "--diff")
    assert (outcome.code, repo.read("CLAUDE.md")) == (1, FIXABLE["CLAUDE.md"])
    assert "-[a](DOC.md)\n+[a](doc.md)\n" in outcome.out


def test_statistics(repo):
    assert repo.write({"CLAUDE.md": BAD * 2}).check("--statistics").json == [
        {"rule": "ref/link", "count": 2, "fixable": 0}
    ]


def test_the_baseline_survives_moves_and_hides_nothing_new(repo):
    key = made_up("ghp_", 36)
    assert repo.write({"CLAUDE.md": f"{BAD}{key}\n"}).run("check", "--write-baseline").code == 0
    assert key[4:12] not in repo.read(BASELINE)
    assert repo.write({"CLAUDE.md": f"# Moved\n\n{key}\n\nSee [b](gone.md).\n"}).check().found == []
    assert repo.write({"CLAUDE.md": f"{BAD * 2}{made_up('gho_', 36)}\n"}).check().rules == ["ref/link", "secret/token"]


def test_a_partial_run_keeps_the_rest_of_the_baseline(repo):
    repo.write({"CLAUDE.md": BAD, "AGENTS.md": BAD, "GEMINI.md": BAD}).run("check", "--write-baseline")
    repo.write({"CLAUDE.md": ""}).remove("GEMINI.md").run("check", "CLAUDE.md", "--write-baseline")
    lines = [
        "{",
        '  "version": 1,',
        '  "findings": [',
        '    {"path": "AGENTS.md", "rule": "ref/link", "key": "gone.md"}',
        "  ]",
        "}",
    ]
    assert repo.read(BASELINE).splitlines() == lines


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "damaged"),
        ('{"version": 1, "findings": [1]}', "damaged"),
        ('{"version": 2}', "newer"),
        ("{\n<<<<<<< HEAD\n", "merge"),
    ],
)
def test_a_bad_baseline_is_exit_3(repo, text, named):
    outcome = repo.write({BASELINE: text}).check()
    assert (outcome.code, named in outcome.err, BASELINE in outcome.err) == (3, True, True)


def test_rules_explain_themselves(repo):
    repo.write({"mindlint.toml": "[[fence]]\nname = 'own'\nfiles = ['a']\nforbid = 'x'\nmessage = 'No x.'\n"})
    assert [line.split()[0] for line in repo.run("rule", "fence").out.splitlines()] == [
        "fence/own",
        "fence/owner-quote",
        "fence/ts-key",
    ]
    assert "Bad, in" in repo.run("rule", "ref/link").out
    assert "No x." in repo.run("rule", "fence/own").out


@pytest.mark.parametrize("name", ["conf/other.toml", "../outside.toml"])
def test_a_config_from_the_command_line_is_read_anew_when_it_changes(repo, name):
    repo.write({"CLAUDE.md": "[a](gone.md)\n"})
    with mock.patch("mindlint.system.disk.Disk.is_settled", return_value=True):
        for level, code in (("off", 0), ("error", 1), ("warning", 0)):
            repo.write({name: f"rules.ref = '{level}'\n"})
            assert repo.run("check", "--config", name).code == code


def test_only_a_fence_that_is_an_error_is_said_to_block_a_write(repo):
    fence = "[[fence]]\nname = '{0}'\nfiles = ['a.md']\nforbid = 'x'\nseverity = '{0}'\n"
    repo.write({"mindlint.toml": fence.format("error") + fence.format("warning")})
    assert ["blocks" in repo.run("rule", f"fence/{name}").out for name in ("error", "warning")] == [True, False]
