import os

import pytest

from mindlint.engine import results
from mindlint.engine.job import Job
from mindlint.engine.outdating import is_outdated
from mindlint.engine.workspace import Workspace

FILES = {
    "CLAUDE.md": "[a](docs/a.md#one)\n",
    "pkg/AGENTS.md": "See `src/a.py:1`.\n",
    "docs/a.md": "# One\n",
    "src/a.py": "a = 1\n",
    "src/deep/er/b.py": "b = 1\n",
    ".gitignore": "build/\n",
    "build/out/x.o": "",
}


def check_all(workspace, buffers=None):
    view = workspace.view(buffers or {})
    found = {path: [found.rule for found in workspace.diagnostics(view, path)] for path in workspace.scope(view)}
    workspace.close()
    return found


@pytest.fixture
def workspace(repo):
    repo.write(FILES).commit()
    opened = Workspace(Job(os.path.realpath(repo.root), cached=False))
    assert check_all(opened) == {"CLAUDE.md": [], "pkg/AGENTS.md": []}
    return opened


def test_a_change_checks_again_only_the_files_that_read_what_changed(repo, workspace, monkeypatch):
    checked, lint_file = [], results.lint_file
    monkeypatch.setattr(
        results, "lint_file", lambda db, rules, path: checked.append(path) or lint_file(db, rules, path)
    )
    assert check_all(workspace, {"docs/a.md": "# Two\n"})["CLAUDE.md"] == ["ref/anchor"]
    assert checked == ["CLAUDE.md"]
    repo.write({"src/a.py": "a = 1\nb = 2\n", "src/new.py": ""})
    check_all(Workspace(workspace.job, previous=workspace), {"docs/a.md": "# Two\n"})
    assert checked == ["CLAUDE.md", "pkg/AGENTS.md"]


@pytest.mark.parametrize(
    ("name", "text", "matters"),
    [
        ("docs/a.md", "# Two\n", True),
        ("src/deep/er/b.py", None, True),
        ("src/deep", None, True),
        ("src/deep/er/AGENTS.md", "", True),
        ("src/deep/er/.gitignore", "*\n", True),
        (".git/HEAD", "ref: refs/heads/other\n", True),
        ("build/out/y.o", "", False),
        ("src/deep/er/node_modules/a/index.js", "", False),
        (".git/objects/ab/cd", "", False),
        (".git/index.lock", "", False),
        ("../elsewhere.md", "", False),
    ],
)
def test_which_events_outdate_it(repo, workspace, name, text, matters):
    repo.remove(name) if text is None else repo.write({name: text})
    assert is_outdated(workspace, [os.path.abspath(repo.root / name)]) == matters


def test_nothing_is_stored_if_a_checked_file_has_changed_since(repo, tmp_path):
    workspace = Workspace(Job(os.path.realpath(repo.write(FILES).commit().root)))
    view = workspace.view({})
    assert workspace.diagnostics(view, "CLAUDE.md") == []
    repo.write({"CLAUDE.md": "Something else, and longer than before.\n"})
    workspace.save(view, ["CLAUDE.md"])
    workspace.close()
    assert not list(tmp_path.glob("cache/*"))
