"""The hook's quick look never turns away a file that `check` would check."""

import os
import random
import subprocess
import sys
from contextlib import closing

import pytest

from mindlint.db.snapshot import Snapshot
from mindlint.scope import prefilter
from mindlint.scope.files import checked_files
from mindlint.scope.prefilter import may_be_checked
from tests.support.sessions import budget

NOTES = ["docs/a.md", "docs/deep/b c.md", "web/notes/é.md", "lib/d.markdown", "README.md", "shared/e.md"]
IMPORTERS = ["CLAUDE.md", "api/CLAUDE.md", "api/v2/GEMINI.md", "tools/AGENTS.md", ".claude/rules/a.md"]
OTHERS = [".mcp.json", "package.json", "scripts/a.py", "a.ps1", ".cursorrules", "SOUL.md", "USER.md", "memory/a.md"]
EXTRAS = [
    budget(),
    {".specify/a": "", "specs/1/tasks.md": ""},
    {"opencode.json": '{"instructions": ["lib/*"]}'},
    {".gemini/settings.json": '{"context": {"fileName": "README.md"}}'},
    {".kiro/steering/a.md": "#[[file:shared/e.md]]\n"},
    {"logs/session-1/a.txt": ""},
]
LINKS = [("AGENTS.md", "docs/a.md"), (".cursor/rules", "../shared"), (".claude/sessions", "../logs")]


@pytest.mark.parametrize("seed", range(25))
def test_it_is_never_wrongly_false(repo, seed):
    choose = random.Random(seed)

    def text_of(name):
        target = os.path.relpath(choose.choice(NOTES), os.path.dirname(name) or ".").replace(os.sep, "/")
        return "See @" + target.replace(" ", "\\ ") + "\n" if choose.random() < 0.5 else ""

    repo.write({name: text_of(name) for name in [*NOTES, *choose.sample(IMPORTERS, 2), *choose.sample(OTHERS, 5)]})
    repo.write(choose.choice([*EXTRAS, *[{}] * 4]))
    for name, target in choose.sample(LINKS, choose.randrange(2)):
        repo.link(name, target)
    root = str(repo.root.resolve())
    with closing(Snapshot.open(root)) as db:
        files = [path for path in checked_files(db, False) if db.tree.exists(path)]
    assert files
    assert [path for path in files if not may_be_checked(root, path)] == []


def test_it_turns_away_what_nothing_leads_to(repo, monkeypatch):
    root = str(repo.write({"CLAUDE.md": "@docs/new.md\n", "docs/b.md": "@c.md\n", "docs/c.md": ""}).root.resolve())
    paths = ["docs/new.md", "docs/b.md", "docs/c.md", "src/a.py", "package.json"]
    assert [path for path in paths if may_be_checked(root, path)] == ["docs/new.md"]
    monkeypatch.setattr(prefilter, "_MOST_ENTRIES", 2)
    assert may_be_checked(root, "docs/b.md")


@pytest.mark.parametrize("path", ["a.py", "package.json", "docs/a.md"])
def test_a_file_that_is_not_checked_costs_no_table(tmp_path, path):
    code = f"import sys; from mindlint.scope.prefilter import *; may_be_checked('.', '{path}'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True).stdout.split()
    assert b"mindlint.scope.roles" in loaded
    assert not {b"mindlint.harnesses", b"typing"} & set(loaded)
