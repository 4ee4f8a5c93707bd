import os

import pytest

from mindlint.errors import StateError
from mindlint.system import writing
from mindlint.system.writing import write


@pytest.fixture
def twins(tmp_path):
    (tmp_path / "a.md").write_bytes(b"the old text")
    os.link(tmp_path / "a.md", tmp_path / "b.md")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_hard_links_stay_one_file(twins):
    for name in ("a.md", "b.md"):
        write(str(twins), name, b"new", expected=b"the old text")
    assert contents(twins) == {"a.md": b"new", "b.md": b"new"}
    assert (twins / "a.md").samefile(twins / "b.md")


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_and_the_mode_stay(tmp_path, monkeypatch, may_give_away):
    path = tmp_path / "a.md"
    path.write_bytes(b"old")
    os.chown(path, 1234, 5678)
    path.chmod(0o664)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", lambda *_: None)
    write(str(tmp_path), "a.md", b"new")
    assert (path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o777) == (1234, 5678, 0o664)
    assert contents(tmp_path) == {"a.md": b"new"}


def failing_in_place(monkeypatch, times):
    fill, failures = writing._fill, iter(range(times))

    def fail(file, data, *rest):
        if file.name.endswith(".md") and next(failures, None) is not None:
            file.write(b"?")
            raise OSError(28, "No space left on device")
        fill(file, data, *rest)

    monkeypatch.setattr(writing, "_fill", fail)


def test_a_failed_write_in_place_is_undone(twins, monkeypatch):
    failing_in_place(monkeypatch, 1)
    with pytest.raises(StateError, match="nothing was changed"):
        write(str(twins), "a.md", b"new")
    assert contents(twins) == {"a.md": b"the old text", "b.md": b"the old text"}


def test_where_it_cannot_be_undone_the_error_names_a_whole_copy(twins, monkeypatch):
    failing_in_place(monkeypatch, 2)
    with pytest.raises(StateError) as error:
        write(str(twins), "a.md", b"new")
    (spare,) = twins.glob("*.tmp")
    assert (spare.name in str(error.value), spare.read_bytes()) == (True, b"new")
