"""What each fuzz target does with its input. It may be refused, but must not crash or lose track of a span."""

import atexit
import shutil
import tempfile
from contextlib import suppress
from functools import cache

from mindlint.config.settings import Settings
from mindlint.db.snapshot import Snapshot
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.errors import LimitError, StateError
from mindlint.references.citations import citations
from mindlint.syntax.document import Document
from mindlint.text.source import Source
from tests.support.repo import Repo
from tests.support.sessions import HEADER, MIND, block, session

_TASKS = "## T1 a\n\n**Goal**: x\n\nDepends on: T2\n\n- [ ] T2 b (depends on T1)\n\nCAP = 3\n"
_CONFIG = """\
all = true
[rules]
"ref/link" = "warning"
[session]
owner = ["chef"]
empty = "(leer - ja)"
[[override]]
files = ["docs/"]
role = "record"
[[pack]]
files = ["tasks.md"]
id = 'T\\d+'
fields = ["Goal", ["A", "B"]]
depends = ["Depends on"]
index = "tasks.md"
[[constant]]
name = "CAP"
source = { file = "tasks.md", pattern = 'CAP = (?P<value>\\d+)' }
[[fence]]
name = "x"
files = ["*.md"]
forbid = 'a+'
[[budget]]
files = ["tasks.md"]
lines = "a.json :: b"
"""


@cache
def _project():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    files = {**session(), "src/a.ts": "a\n" * 9, "docs/b.md": "# 1. One\n", "tasks.md": _TASKS, "mindlint.toml": ""}
    return Snapshot.open(str(Repo(folder).write(files).root.resolve()))


def _lint(sources, project=None):
    view = (project or _project()).overlaid({path: Source(data) for path, data in sources.items()})
    view.tree.disk._found = dict(list(view.tree.disk._found.items())[:1])  # or every path ever tried would be kept
    view.tree.memo.clear()
    selection = Selection(view)
    for path in sources:
        for found in lint_file(view, selection, path).diagnostics:
            assert found.rule != "lint/crash", found.message
            assert found.range[:2] <= found.range[2:]
            if found.fix:
                view.file(path).source.edited(change.edit for change in found.fix.changes)
    return view


def inline_spans(data):
    document = Document(Source(data).text)
    with suppress(LimitError):
        for inline in document.inlines:
            assert inline.start <= inline.inner_start <= inline.inner_end <= inline.end <= len(document.text)
            assert inline.span.of(document.text)[0] in "`[!<"
        assert len(document.visible) == len(document.text)


def front_matter(data):
    text = b"---\n" + data + b"\n---\n"
    paths = (
        ".claude/agents/a.md",
        "skills/a/SKILL.md",
        ".cursor/rules/a.mdc",
        ".github/instructions/a.instructions.md",
    )
    _lint({paths[len(data) % len(paths)]: text})


def cited_lines(data):
    file = _lint({"CLAUDE.md": data}).file("CLAUDE.md")
    with suppress(LimitError):
        for citation in citations(file):
            assert all(int(lines.first_span.of(file.text)) == lines.first for lines in citation.ranges)


def mind_blocks(data):
    _lint({MIND: data})


def config(data):
    with suppress(StateError):
        saved = _project()
        project = Snapshot(saved.tree.disk, Settings.read("mindlint.toml", data.decode(errors="replace")))
        project.tree, project.history = saved.tree, saved.history
        _lint({"tasks.md": _TASKS.encode(), "mindlint.toml": data, MIND: block(0).encode()}, project)


SEEDS = {
    inline_spans: ["> - `a` [b `c`](<d e> 't') ![f][g] <h> <!-- i -->\n\n[g]: j\n\n|k|\n|-|\n|`l\\|`|\n```\nm\n```"],
    front_matter: ["name: a\ndescription: b: c\ntools: [d, e]\nglobs: '*.f'\napplyTo:\n  - &x g\nmetadata: {h: *x}"],
    cited_lines: ["`src/a.ts:2-4,7`, `:3` (a.ts:1/2) [x](src/a.ts#L2-L3) `docs/b.md` §1 @docs/b.md [y](docs/b.md#z)"],
    mind_blocks: [
        HEADER + block(1) + block(0),
        "## MIND-0\n**A** x\n**D** y [treo cho anh]\n**E**\n|a|\n|-|\n|b/c.md|",
    ],
    config: [_CONFIG],
}
TARGETS = {target.__name__: target for target in SEEDS}
