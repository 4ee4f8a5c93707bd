import pytest

from tests.secrets.made_up import made_up

KEY = made_up("ghp_", 36)
GUIDE = f"""\
`src/a.py` retries twice, and [so](src/a.py) says {KEY}.

`src/b.py:1` never does.

All is under `src/`, but for `lib/c.py`.

`load_tenant_ledger()` caches, and `save_tenant_ledger()` does not.
"""
LEDGER = "def load_tenant_ledger():\n    return {}\n\n\ndef save_tenant_ledger():\n    return 2\n"


@pytest.fixture
def project(repo):
    code = {"src/a.py": "a = 2\n", "src/b.py": "b = 0\n", "lib/c.py": "c = 1\n", "core/ledger.py": LEDGER.format(1)}
    return repo.write({"CLAUDE.md": GUIDE, "README.md": "`src/a.py`\n", **code}).commit()


def lines(repo, *arguments):
    return [found["line"] for found in repo.run("mentions", "--format", "json", *arguments).json["mentions"]]


def test_a_line_is_listed_once_with_its_text_and_no_secret(project):
    outcome = project.run("mentions", "src/a.py")
    assert (outcome.code, outcome.out.count("\n"), KEY in outcome.out) == (0, 1, False)
    assert outcome.out.startswith("CLAUDE.md:1: `src/a.py` retries twice")
    (found,) = project.run("mentions", "src/a.py", "--format", "json").json["mentions"]
    assert (found["path"], found["targets"]) == ("CLAUDE.md", ["src/a.py"])


def test_a_folder_stands_for_all_that_is_in_it(project):
    assert (lines(project, "src"), lines(project, "lib", "src/b.py")) == ([1, 3, 5], [3, 5])


def test_what_changed_since_a_ref(project):
    assert lines(project, "--since", "HEAD") == []
    assert lines(project.write({"src/b.py": "b = 3\n"}), "--since", "HEAD") == [3]
    assert lines(project.remove("lib").commit(), "--since", "HEAD~") == [3, 5]
    assert lines(project, "lib/c.py") == [5]


def test_only_a_symbol_that_changed(project):
    assert lines(project.write({"core/ledger.py": LEDGER.format(1) + "\n\nOTHER = 1\n"}), "--since", "HEAD") == []
    assert lines(project.write({"core/ledger.py": LEDGER.format(7)}), "--since", "HEAD") == [7]
    assert lines(project, "core/ledger.py") == [7]


@pytest.mark.parametrize("arguments", [[], ["src/never.py"], ["--since", "nowhere"]])
def test_a_wrong_command_line(project, arguments):
    assert project.run("mentions", *arguments).code == 2
