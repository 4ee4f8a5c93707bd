import os

import pytest

from mindlint.commands.arguments.common import FORMATS
from mindlint.output import terminal
from tests.secrets.made_up import made_up

KEY, PASSWORD = made_up("ghp_", 36), made_up("p7", 14)
BAD = "[a](gone.md)\n"


def test_text_underlines_by_width(repo):
    lines = repo.write({"CLAUDE.md": "a\t密钥 🚀 e\u0302 [链](gone.md)\n"}).run().out.splitlines()
    assert lines[:3] == [
        "CLAUDE.md:1:11: error ref/link: the link's target gone.md does not exist",
        "   1 | a    密钥 🚀 e\u0302 [链](gone.md)",
        "     | " + " " * 15 + "^" * 13,
    ]


def test_findings_with_one_cause_are_grouped(repo):
    out = repo.write({"CLAUDE.md": BAD * 3}).run().out
    assert (out.count("error ref/link"), out.count("also: CLAUDE.md:"), "3 errors" in out) == (1, 2, True)


def test_colour_follows_the_terminal_and_no_color(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert terminal.Palette()("error", "a") != "a"
    monkeypatch.setenv("NO_COLOR", "1")
    assert terminal.Palette()("error", "a") == "a"


def test_json_has_the_promised_fields(repo):
    outcome = repo.write({"CLAUDE.md": "[a](DOC.md)\n", "doc.md": ""}).commit().check()
    place = {"line": 1, "column": 5, "end_line": 1, "end_column": 11}
    assert outcome.json == {
        "version": 1,
        "diagnostics": [
            {
                "rule": "ref/link",
                "severity": "error",
                "path": "CLAUDE.md",
                **place,
                "column": 1,
                "end_column": 12,
                "message": "the link's target DOC.md does not exist",
                "help": "it differs only in letter case from doc.md",
                "related": [],
                "fix": {"title": "Point at doc.md", "safe": True, "edits": [{**place, "text": "doc.md"}]},
            }
        ],
        "summary": {"files": 1, "errors": 1, "warnings": 0, "infos": 0},
    }


def test_sarif_has_what_github_needs(repo):
    log = repo.write({"a b/CLAUDE.md": BAD * 2}).run("--format", "sarif").json
    (run,) = log["runs"]
    (rule,) = run["tool"]["driver"]["rules"]
    assert (log["version"], run["columnKind"], rule["id"]) == ("2.1.0", "unicodeCodePoints", "ref/link")
    assert all(0 < len(rule[part]["text"]) <= 1024 for part in ("shortDescription", "fullDescription", "help"))
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b/CLAUDE.md"},
        "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 13},
    }
    assert len({result["partialFingerprints"]["mindlintFinding/v1"] for result in run["results"]}) == 2


def test_gitlabs_fingerprints_survive_moved_lines(repo):
    (before,) = repo.write({"CLAUDE.md": BAD}).run("--format", "gitlab").json
    (after,) = repo.write({"CLAUDE.md": "\n" + BAD}).run("--format", "gitlab").json
    assert (after["fingerprint"], after["severity"], after["location"]["lines"]["begin"]) == (
        before["fingerprint"],
        "major",
        2,
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such names")
def test_github_commands_keep_names_and_text_as_text(repo, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    lines = (
        repo.write({"::a,b\n%/CLAUDE.md": "[a](x%0A::error::%25.md) `a/b.py`\n"})
        .run("--format", "github")
        .out.splitlines()
    )
    assert lines[0].startswith("::warning title=mindlint::Skipped")
    assert lines[1].startswith("::error file=%3A%3Aa%2Cb%0A%25/CLAUDE.md,line=1,endLine=1,col=1,")
    assert lines[1].endswith("x%0A::error::%25.md does not exist")
    assert not any(line.startswith("::") for line in repo.run().out.splitlines())


@pytest.mark.parametrize(
    "arguments", [*(["--format", name] for name in FORMATS), ["--diff", "--unsafe-fixes"]], ids=" ".join
)
@pytest.mark.parametrize("select", ["ref,text", "ref,secret"])
def test_no_output_holds_a_secret_or_a_control_character(repo, arguments, select):
    text = f"\x1b[2J\x9b [a](x/{KEY}.md) [b](DOC.md) [c]({PASSWORD}.md) [d](doc.md#{KEY[:-2]}) db://app:{PASSWORD}@db.internal\n"
    outcome = repo.write({f"{KEY}/../CLAUDE.md": text, "doc.md": f"# {KEY}\n", f"{KEY}/AGENTS.md": BAD}).run(
        "--select", select, *arguments
    )
    assert (outcome.code, bool(outcome.out)) == (1, True)
    assert not any(part.lower() in (outcome.out + outcome.err).lower() for part in (KEY, PASSWORD, "\x1b", "\x9b"))
