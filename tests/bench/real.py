"""Benchmarks on public repositories, beside other linters."""

import itertools
import re
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from tests.bench.measuring import Command, Measured, row, side_by_side
from tests.support.client import Client
from tests.support.repo import MINDLINT, Repo

_EDITS = 2000


def _committing(folder, *names):
    """Makes a commit that adds a line to each of these files."""
    repo, count = Repo(folder), itertools.count()

    def commit():
        repo.write({name: f"{repo.read(name)}\n# A note, number {next(count)}.\n" for name in names})
        repo.git("commit", "-qam", "Add a note")
        time.sleep(0.1)  # as after a real commit, the files are no longer as new as the run

    return commit


def _clone(checkout, scratch):
    """For the rows that commit."""
    folder = Path(tempfile.mkdtemp(dir=scratch), checkout.name)
    Repo(checkout).git("clone", "-q", "--shared", ".", folder)
    return folder


def peers(crew, tools, scratch):
    moving = _clone(crew, scratch)
    skillsaw, rumdl, default, cold, cached, committed = side_by_side(
        Command([tools / "skillsaw", "lint"], crew),
        Command([tools / "rumdl", "check", "--no-cache"], crew),
        Command([*MINDLINT, "check", "--no-cache"], crew),
        Command([*MINDLINT, "check", "--all", "--no-cache"], crew),
        Command([*MINDLINT, "check", "--all"], crew),
        Command([*MINDLINT, "check", "--all"], moving, before=_committing(moving, "src/config/config.ts", "CLAUDE.md")),
    )
    row("`check --no-cache`, pi-crew", default, "`skillsaw lint`", skillsaw, 0.8)
    row("`check --all --no-cache`, pi-crew", cold, "`rumdl check --no-cache`", rumdl, 5)
    row("`check --all`, nothing changed", cached, "the same rumdl run", rumdl, 0.5)
    row("`check --all`, after a commit", committed, "the same rumdl run", rumdl, 1.2)


def long_history(prefect, scratch):
    moving, branch = _clone(prefect, scratch), _clone(prefect, scratch)
    changed = ("src/prefect/flows.py", "AGENTS.md")
    base = Repo(branch).git("rev-parse", "HEAD~10")
    log, cold, committed, since = side_by_side(
        Command(["git", "log", "--no-renames", "--diff-filter=D", "--name-only"], prefect),
        Command([*MINDLINT, "check", "--no-cache"], prefect),
        Command([*MINDLINT, "check"], moving, before=_committing(moving, *changed)),
        Command([*MINDLINT, "check", "--since", base], branch, before=_committing(branch, *changed)),
        runs=5,
    )
    row("`check --no-cache`, prefect", cold, "one `git log` of deletions", log, 4)
    row("`check`, prefect, after a commit", committed, "the same `git log`", log, 0.7)
    row("`check --since`, ten commits and more, after one", since, "that `check`", committed, 2)


def _markdown(crew):
    return [Path(name) for name in Repo(crew).git("-c", "core.quotePath=false", "ls-files", "*.md").split("\n")]


def ten_times(crew, scratch):
    names = _markdown(crew)
    whole = "\n\n".join((crew / name).read_text("utf-8") for name in names)[:700_000].rpartition("\n\n")[0] + "\n\n"
    for times in (1, 10):
        for copy, name in ((copy, name) for copy in range(times) for name in names):
            target = scratch / f"files-{times}" / f"copy-{copy}" / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(crew / name, target)
        Repo(scratch / f"files-{times}").commit()
        Repo(scratch / f"size-{times}").write({"notes.md": whole * times}).commit()
    for kind, name, beside in (
        ("files", "ten times pi-crew's files", "its files once"),
        ("size", "one 7 MB file", "a tenth of it"),
    ):
        commands = (
            Command([*MINDLINT, "check", "--all", "--no-cache"], scratch / f"{kind}-{times}") for times in (1, 10)
        )
        small, large = side_by_side(*commands, runs=3)
        row(f"`check --all`, {name}", large, beside, small, 12)


def _resident_megabytes(client):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{client.process.pid}/status").read_text())[1]) / 1024


def _typing(client, name, text, edits):
    """From sending an edit to having its diagnostics. The edits make a new link, a character at a time."""
    client.open(name, text)
    client.wait(name)
    seconds, memory = [], []
    for count in range(edits):
        typed = f"See [the notes](docs/notes-{count // 40}.md) and `src/a.ts:12`."[: count % 40 + 1]
        started = time.perf_counter()
        client.type(name, f"{text}\n\n{typed}\n")
        client.wait(name)
        seconds.append(time.perf_counter() - started)
        memory.append(_resident_megabytes(client))
    client.stop()
    return Measured(statistics.median(seconds), max(memory)), memory


def editing(crew, tools):
    skills = [name for name in _markdown(crew) if name.name == "SKILL.md"]
    name = max(skills, key=lambda name: (crew / name).stat().st_size).as_posix()
    text = (crew / name).read_bytes()[: 32 * 1024].decode(errors="ignore").rpartition("\n\n")[0]
    ours, memory = _typing(Client([crew]), name, text, _EDITS)
    theirs, _ = _typing(Client([crew], command=[str(tools / "rumdl"), "server"]), name, text, 200)
    row("`server`, an edit at 32 KB", ours, "`rumdl server`", theirs, 4)
    return f"The server holds {memory[199]:.0f} MB after 200 edits, and {memory[-1]:.0f} MB after {_EDITS:,}."
