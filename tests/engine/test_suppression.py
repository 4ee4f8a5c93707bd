import pytest

BAD = "[a](gone.md)"


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- mindlint: disable-next-line ref/link -->\n{BAD}\n«{BAD}»",
        f"{BAD} <!-- mindlint: disable-line secret, ref -->\n«{BAD}»",
        f"{BAD}\n\n<!--mindlint: disable-file ref/link-->",
        f"«{BAD}»\n\n<!-- mindlint: disable ref/link -- generated later -->\n{BAD}\n<!-- mindlint: enable -->\n«{BAD}»",
        f"<!-- mindlint: disable -->\n{BAD}\n<!-- mindlint: enable ref/link -->\n«{BAD}»",
        f"---\n# mindlint: disable-file\n---\n{BAD}",
        f"`<!-- mindlint: disable-file -->` «{BAD}»\n\n```\n<!-- mindlint: disable-file -->\n```\n\n# mindlint: disable-file",
    ],
)
def test_comments(repo, text):
    repo.expect("ref/link", {"CLAUDE.md": text + "\n"})


def test_in_a_script(repo):
    script = "# mindlint: disable-next-line text/non-ascii\n'đ'\n'«đ»'\n"
    repo.expect("text/non-ascii", {"mindlint.toml": 'ascii = ["*.ps1"]', "a.ps1": script})


def test_one_that_suppresses_nothing(repo):
    repo.write({"CLAUDE.md": "<!-- mindlint: disable-line ref/link -->\n\n<!-- mindlint: disable-line ref/lnik -->\n"})
    assert [(found["line"], found["column"], found["end_column"]) for found in repo.check().found] == [
        (1, 6, 37),
        (3, 6, 37),
    ]
    assert "did you mean `ref/link`" in repo.check().words
    assert len(repo.check("--ignore", "ref").found) == 1


def test_a_rule_that_lacked_history_did_not_run(repo):
    assert repo.write({"CLAUDE.md": "<!-- mindlint: disable-file ref/path -->\n`src/a.py`\n"}).check().found == []
    assert repo.commit().check().rules == ["lint/unused-suppression"]
