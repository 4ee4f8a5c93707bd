"""Benchmarks of the language server."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from unittest import mock

from tests.bench.measuring import RUNS, Command, Measured, row, side_by_side
from tests.support.client import FULL, WATCHING, Client
from tests.support.repo import MINDLINT, Repo

_EDITS, _BRANCH_CHANGES, _FILES = 2000, 200, 100_000
_KEYS, _KEY_SECONDS = 40, 0.15  # a line by a quick typist; the first run goes on between the keys
_IDLE_SECONDS = 20
_DELETED, _NAMES_IT = "src/prefect/flow_engine.py", "src/prefect/AGENTS.md"


def _megabytes(client):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{client.process.pid}/status").read_text())[1]) / 1024


def _cpu_seconds(client):
    fields = Path(f"/proc/{client.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _is_first_run_over(client):
    return any(params["value"]["kind"] == "end" for params in client.sent("$/progress"))


def _started(root, capabilities=WATCHING):
    client = Client([root], capabilities)
    while not _is_first_run_over(client):
        client.receive()
    return client


def _clone(checkout, scratch):
    folder = Path(tempfile.mkdtemp(dir=scratch), checkout.name)
    Repo(checkout).git("clone", "-q", "--shared", ".", folder)
    return Repo(folder)


def _long_file(repo, pattern):
    """The name of the longest such file, and 32 KB of the text of them all, from the longest down."""
    names = sorted(repo.git("ls-files", pattern).split("\n"), key=lambda name: -(repo.root / name).lstat().st_size)
    data = "\n\n".join(map(repo.read, names)).encode()
    return names[0], data[: 32 * 1024].decode(errors="ignore").rpartition("\n\n")[0]


def _edit(client, name, text, count):
    """The seconds from sending an edit to having its diagnostics. The edits make a new link, a character at a time."""
    typed = f"See [the notes](docs/notes-{count // 40}.md) and `src/a.ts:12`."[: count % 40 + 1]
    started = time.perf_counter()
    client.type(name, f"{text}\n\n{typed}\n")
    client.wait(name)
    return time.perf_counter() - started


def _rumdl(tools, root, name, text, *, pause=0.0, edits=200):
    client = Client([root], command=[str(tools / "rumdl"), "server"])
    client.open(name, text)
    client.wait(name)
    seconds = [time.sleep(pause) or _edit(client, name, text, count) for count in range(edits)]
    client.stop()
    return Measured(statistics.median(seconds), 0)


def editing(crew, tools):
    name, text = _long_file(Repo(crew), "*/SKILL.md")
    client = _started(crew)
    client.open(name, text)
    client.wait(name)
    seconds, memory = zip(*((_edit(client, name, text, n), _megabytes(client)) for n in range(_EDITS)), strict=True)
    client.stop()
    ours = Measured(statistics.median(seconds), max(memory))
    row("`server`, an edit at 32 KB", ours, "`rumdl server`", _rumdl(tools, crew, name, text), 2.5)
    return f"The server holds {memory[199]:.0f} MB after 200 edits, and {memory[-1]:.0f} MB after {_EDITS:,}."


def editing_during_the_first_run(prefect, tools, scratch):
    """Each start has an empty cache. Only the edits that were answered before its progress ended are counted."""
    name, text = _long_file(Repo(prefect), "*AGENTS.md")
    seconds, memory = [], []
    for _ in range(min(RUNS, 3)):
        with mock.patch.dict(os.environ, MINDLINT_CACHE_DIR=tempfile.mkdtemp(dir=scratch)):
            client = Client([prefect], WATCHING)
        client.until("$/progress")
        client.open(name, text)
        client.wait(name)
        for count in range(_KEYS):
            took = _edit(client, name, text, count)
            if _is_first_run_over(client):
                break
            seconds.append(took)
            time.sleep(_KEY_SECONDS)
        memory.append(_megabytes(client))
        client.stop()
    ours = Measured(statistics.median(seconds), max(memory))
    theirs = _rumdl(tools, prefect, name, text, pause=_KEY_SECONDS, edits=_KEYS)
    row(f"the same during the first run on prefect, {len(seconds)} edits", ours, "`rumdl server`", theirs, 2.5)


def deleting(prefect, scratch):
    repo = _clone(prefect, scratch)
    kept, client = repo.read(_DELETED), _started(repo.root)

    def seconds_until(*, is_reported):
        started = time.perf_counter()
        client.changed(_DELETED)
        client.wait(_NAMES_IT, lambda found: any(Path(_DELETED).name in one["message"] for one in found) == is_reported)
        took = time.perf_counter() - started
        time.sleep(1)  # for the other files
        return took

    def check_with_it_and_delete_it():
        repo.write({_DELETED: kept})
        time.sleep(0.1)
        subprocess.run([*MINDLINT, "check"], cwd=repo.root, stdout=subprocess.DEVNULL, check=False)
        repo.remove(_DELETED)

    seconds = []
    for _ in range(RUNS):
        repo.remove(_DELETED)
        seconds.append(seconds_until(is_reported=True))
        repo.write({_DELETED: kept})
        seconds_until(is_reported=False)
    ours = Measured(statistics.median(seconds), _megabytes(client))
    client.stop()
    (check,) = side_by_side(Command([*MINDLINT, "check"], repo.root, before=check_with_it_and_delete_it))
    row("`server`, from deleting a file in prefect to its finding", ours, "a cached `check` that finds it", check, 1)


def changing_branches(crew, scratch):
    """Among twenty branches, each of which edits a quarter of the skills and deletes some source files."""
    repo, branches = _clone(crew, scratch), 20
    base = repo.git("rev-parse", "HEAD")
    skills, sources = (repo.git("ls-files", pattern).split("\n") for pattern in ("*/SKILL.md", "src/*.ts"))
    for branch in range(branches):
        repo.git("checkout", "-q", "-b", f"bench-{branch}", base)
        repo.write({name: f"{repo.read(name)}\nA note, number {branch}.\n" for name in skills[branch % 4 :: 4]})
        repo.remove(*sources[branch::100]).commit()
    client, memory = _started(repo.root), []
    for count in range(_BRANCH_CHANGES):
        branch = f"bench-{count % branches}"
        changed = repo.git("diff", "--name-only", "--no-renames", "-z", "HEAD", branch).split("\0")[:-1]
        repo.git("checkout", "-q", branch)
        # It is checked last, and its finding shows that the server has caught up.
        repo.write({"zz/CLAUDE.md": f"[a](gone-{count}.md)\n"})
        client.changed(".git/HEAD", "zz/CLAUDE.md", *changed)
        client.wait("zz/CLAUDE.md", lambda found, count=count: f"gone-{count}.md" in str(found))
        memory.append(_megabytes(client))
    client.stop()
    return f"It holds {memory[39]:.0f} MB after 40 changes of branch, and {memory[-1]:.0f} MB after {_BRANCH_CHANGES}."


def idling(scratch):
    repo = Repo(scratch / "idle").write({f"src/{n % 100}/{n // 100 % 50}/{n}.ts": "" for n in range(_FILES)})
    repo.write({"CLAUDE.md": "See `src/1/0/1.ts`.\n"}).commit()
    shares = []
    for capabilities in (WATCHING, FULL):
        client = _started(repo.root, capabilities)
        busy = -1.0
        while busy < (busy := _cpu_seconds(client)) - 0.1:  # until it has stored its results
            time.sleep(2)
        time.sleep(_IDLE_SECONDS)
        shares.append((_cpu_seconds(client) - busy) / _IDLE_SECONDS)
        client.stop()
    return f"Idle at {_FILES:,} files, it takes {shares[0]:.2%} of a core, or {shares[1]:.2%} with its own watcher (target: 1%)."


def everything(crew, prefect, tools, scratch):
    """Prints the rows, and gives the notes."""
    notes = [editing(crew, tools)]
    editing_during_the_first_run(prefect, tools, scratch)
    deleting(prefect, scratch)
    return "\n".join([*notes, changing_branches(crew, scratch), idling(scratch)])
