"""The hook at a stop, and on a write that it lets through at a glance."""

import json
import sys
import time

from tests.bench.measuring import Command, row, side_by_side
from tests.support.repo import MINDLINT, Repo

_SETTLING_SECONDS = 3  # a run is replayed only once its files are older than the clock's tick


def hooks(scratch):
    sources = {f"src/part{n}/file{k}.py": f"value = {k}\n" for n in range(40) for k in range(25)}
    guides = {f"src/part{n}/AGENTS.md": f"Start at `src/part{n}/file0.py`.\n" for n in range(40)}
    repo = Repo(scratch / "hooks").write(sources | guides).commit()

    def hook(name, **fields):
        event = {"hook_event_name": name, "session_id": "bench", "cwd": str(repo.root), **fields}
        return Command([*MINDLINT, "hook"], repo.root, json.dumps(event).encode())

    time.sleep(_SETTLING_SECONDS)
    parser, bare, stop, after = side_by_side(
        Command([sys.executable, "-c", "import markdown_it"], repo.root),
        Command([sys.executable, "-c", "pass"], repo.root),
        hook("Stop"),
        hook("PostToolUse", tool_name="Write", tool_input={"file_path": "src/part0/file0.py", "content": ""}),
    )
    row("`hook`, a stop with nothing changed, 1,040 files", stop, "`import markdown_it`", parser, 2.5)
    row("`hook`, after a write of source code", after, "`python -c pass`", bare, 2.5)
