"""The hooks of .pre-commit-hooks.yaml, under the real pre-commit."""

import pytest

from tests.tools.programs import find, git, manual_snippets, run, write

pytestmark = pytest.mark.tools


@pytest.fixture(autouse=True)
def _private_store(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.getbasetemp() / "pre-commit"))
    monkeypatch.setenv("PRE_COMMIT_COLOR", "never")


def try_repo(snapshot, project, hook, code):
    return run(find("pre-commit"), "try-repo", snapshot, hook, cwd=project, code=code)


@pytest.fixture
def hooked(snapshot, project):
    """The project, with the manual's config installed as a git hook."""
    (config,) = manual_snippets("# .pre-commit-config.yaml")
    config = config.replace("<repository URL>", snapshot.as_uri())
    write(project, {".pre-commit-config.yaml": config.replace("<commit>", git(snapshot, "rev-parse", "HEAD").strip())})
    run(find("pre-commit"), "install", cwd=project)
    git(project, "add", "--all")
    assert "Passed" in git(project, "commit", "--message", "Add the hook")
    return project


def test_deleting_a_named_source_file_fails(snapshot, project):
    git(project, "rm", "src/queue.py")
    output = try_repo(snapshot, project, "mindlint", code=1)
    assert "CLAUDE.md:3:15: error ref/path: src/queue.py does not exist" in output


def test_the_fix_hook_follows_a_move(snapshot, project):
    git(project, "mv", "src/queue.py", "src/jobs.py")
    assert "files were modified by this hook" in try_repo(snapshot, project, "mindlint-fix", code=1)
    assert (project / "CLAUDE.md").read_bytes() == b"# Notes\n\nJobs wait in `src/jobs.py`.\n"
    git(project, "add", "CLAUDE.md")
    assert "Passed" in try_repo(snapshot, project, "mindlint-fix", code=0)


def test_git_refuses_a_commit_that_only_deletes_a_named_file(hooked):
    (hooked / "src/queue.py").unlink()
    assert "src/queue.py does not exist" in git(hooked, "commit", "--all", "--message", "Drop the queue", code=1)


def test_a_staged_doc_is_not_checked_as_if_it_were_named(hooked):
    write(hooked, {"docs/guide.md": "See [the plan](plan.md).\n"})
    git(hooked, "add", "--all")
    assert "Passed" in git(hooked, "commit", "--message", "Add a guide")
    assert "ref/link" in run(find("mindlint"), "check", "docs/guide.md", cwd=hooked, code=1)
