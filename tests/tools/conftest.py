import shutil

import pytest

from tests.tools.programs import QUEUE_PROJECT, REPOSITORY, commit_all, git, write


@pytest.fixture(scope="session")
def snapshot(tmp_path_factory):
    """mindlint's tracked files as they are now, committed to a repository of their own. Installers see only commits."""
    root = tmp_path_factory.mktemp("snapshot")
    for name in git(REPOSITORY, "ls-files", "-z").split("\0"):
        if (REPOSITORY / name).is_file():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, root / name)
    return commit_all(root)


@pytest.fixture
def project(tmp_path):
    """A user's repository, with no findings."""
    write(tmp_path / "a project", QUEUE_PROJECT)
    return commit_all(tmp_path / "a project")


@pytest.fixture(autouse=True)
def _private_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("MINDLINT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
