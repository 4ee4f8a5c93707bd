"""What the view of one keystroke takes over from that of the last."""

import os
import time

import pytest

from mindlint.db.query import kept, query
from mindlint.engine.job import Job
from mindlint.engine.workspace import Workspace

calls = []


@query
def text_of(db, path):
    calls.append(path)
    return db.file(path).text


@query
def both(db):
    return text_of(db, "a.md") + text_of(db, "b.md")


@query
def bytes_of(db, path):
    return db.unrecorded_data(path)


@kept
def length_of(db, path):
    return len(text_of(db, path))


@kept
def longest(db):
    return max(length_of(db, "a.md"), length_of(db, "b.md"))


@query
def year(db):
    return db.today()[0]


@query
def deleted_in(db, path):
    return db.history.deletion(path)


@pytest.fixture
def workspace(repo):
    repo.write({"a.md": "a", "b.md": "b", "old.md": "old"}).commit()
    repo.remove("old.md").commit()
    calls.clear()
    opened = Workspace(Job(os.path.realpath(repo.root), cached=False))
    yield opened
    opened.close()


def test_only_what_read_the_buffer_is_worked_out_again(workspace):
    assert [both(workspace.view({"a.md": typed})) for typed in ("x", "xy")] == ["xb", "xyb"]
    assert calls == ["a.md", "b.md", "a.md"]


def test_an_answer_from_the_memo_passes_on_that_it_read_the_buffer(workspace):
    view = workspace.view({"a.md": "x"})
    assert (text_of(view, "a.md"), both(view)) == ("x", "xb")
    assert both(workspace.view({"a.md": "y"})) == "yb"


def test_so_does_the_verdict_on_an_old_trace(workspace):
    assert longest(workspace.view({"a.md": "xx"})) == 2
    view = workspace.view({"a.md": "xx"})
    assert (length_of(view, "a.md"), longest(view)) == (2, 2)
    assert longest(workspace.view({"a.md": "xxx"})) == 3


def test_an_unrecorded_read_of_the_buffer_counts(workspace):
    assert [bytes_of(workspace.view({"a.md": typed}), "a.md") for typed in ("x", "y")] == [b"x", b"y"]


def test_opening_another_file_starts_afresh(workspace):
    assert both(workspace.view({"a.md": "x"})) == "xb"
    assert both(workspace.view({"a.md": "x", "b.md": "y"})) == "xy"
    assert both(workspace.view({})) == "ab"


def test_the_clock_is_read_again(workspace, monkeypatch):
    assert year(workspace.view({})) > 1999
    monkeypatch.setattr(time, "localtime", lambda: (1999, 1, 1))
    assert year(workspace.view({})) == 1999


def test_a_guess_about_history_is_not_passed_on(workspace, repo):
    assert deleted_in(workspace.view({}, waits_for_git=False), "old.md") is None
    assert deleted_in(workspace.view({}), "old.md") == repo.git("rev-parse", "HEAD")
