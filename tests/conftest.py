import os
import re

import pytest

from tests.support.repo import Repo
from tests.support.running import run

_MARK = re.compile("[«»]")


class Workbench(Repo):
    """A project, with mindlint at hand."""

    def run(self, *arguments, **options):
        return run(self.root, *arguments, **options)

    def check(self, *arguments, **options):
        return self.run("check", "--format", "json", *arguments, **options)

    def mind_check(self, *arguments, **options):
        return self.run("mind-check", "--session", 3, "--format", "json", *arguments, **options)

    def link(self, name, target):
        if os.name == "nt":
            pytest.skip("needs symlinks")
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).symlink_to(target)
        return self

    def expect(self, rule, files, *arguments, commit=False):
        """The rule reports exactly the spans between « and »."""
        self.write({name: _MARK.sub("", text) for name, text in files.items()})
        if commit:
            self.commit()
        outcome = self.check("--select", rule, *arguments)
        spans = [(d["path"], d["line"], d["column"], d["end_line"], d["end_column"]) for d in outcome.found]
        assert sorted(spans) == sorted((name, *span) for name, text in files.items() for span in _marked(text)), (
            outcome.found
        )
        assert all(found.startswith(rule) for found in outcome.rules), outcome.found
        return outcome


def _marked(text):
    places = []
    for mark in _MARK.finditer(text):
        before = _MARK.sub("", text[: mark.start()])
        places.append((before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1))
    return [(*start, *end) for start, end in zip(places[::2], places[1::2], strict=True)]


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    monkeypatch.setenv("MINDLINT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.fixture
def repo(tmp_path):
    return Workbench(tmp_path / "project")
