"""Sharing a long run among processes. The result is the same as from one."""

import os
import signal
import sys
from collections.abc import Iterator
from typing import Any

from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.run import Job, Progress, lint_files
from mindlint.engine.selection import Selection
from mindlint.project.project import Project

_CAN_FORK = sys.platform == "linux"
# The text that makes another process worth its start. A forked one starts with all that this one has imported.
_BYTES_A_WORKER = 300_000 if _CAN_FORK else 2_000_000
_MOST_WORKERS = 8
_BYTES_FOR_OPENING = 2000


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _shares(project: Project, paths: list[str]) -> list[list[str]]:
    """Neighbours stay together, since they mostly point at the same files and commits."""
    disk = project.tree.disk
    costs = [_BYTES_FOR_OPENING + disk.size(path) // (8 if project.file(path).was_cached() else 1) for path in paths]
    count = max(1, min(_cores(), _MOST_WORKERS, sum(costs) // _BYTES_A_WORKER))
    shares: list[list[str]] = [[] for _ in range(count)]
    spent, total = 0, sum(costs)
    for path, cost in zip(paths, costs, strict=True):
        shares[spent * count // total].append(path)
        spent += cost
    return [share for share in shares if share] or [[]]


def _work(job: Job, inherited: tuple[Project, Selection] | None, paths: list[str], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    parent = os.getppid()
    try:
        project, selection = inherited or job.open()
        diagnostics = []
        for found in lint_files(project, selection, paths):
            diagnostics += found
            if os.getppid() != parent:
                return
        pipe.send((diagnostics, project.cache.learned(), project.history.failure))
        project.close()
    except Exception:
        return  # the parent does this share again, and reports what goes wrong


def lint_shared(
    job: Job, project: Project, selection: Selection, paths: list[str], progress: Progress
) -> list[Diagnostic]:
    own, *others = [paths] if project.overlay else _shares(project, paths)
    workers: list[tuple[Any, Any]] = []
    diagnostics: list[Diagnostic] = []
    try:
        workers += _start(job, (project, selection), others)
        for found in lint_files(project, selection, own):
            diagnostics += found
            progress(1)
        for index, share in enumerate(others):
            try:
                found, learned, failure = workers[index][1].recv()
                project.cache.absorb(learned)
                project.history.note_failure(failure)
            except (EOFError, OSError, IndexError):
                found = [diagnostic for found in lint_files(project, selection, share) for diagnostic in found]
            diagnostics += found
            progress(len(share))
    finally:
        for process, _ in workers:
            process.kill()
            process.join()
    return diagnostics


def _start(job: Job, live: tuple[Project, Selection], shares: list[list[str]]) -> Iterator[tuple[Any, Any]]:
    if not shares:
        return
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    for share in shares:
        try:
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(job, live if _CAN_FORK else None, share, sender), daemon=True)
            process.start()
        except OSError:
            return  # a sandbox may forbid new processes
        sender.close()
        yield process, receiver
