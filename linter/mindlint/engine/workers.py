"""Sharing a long run among processes. The result is the same as from one."""

import os
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any

from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic
from mindlint.engine.run import Job, Progress, lint_files
from mindlint.engine.selection import Selection

_CAN_FORK = sys.platform == "linux"
# The text that makes another process worth its start. A forked one starts with all that this one has imported.
_BYTES_A_WORKER = 300_000 if _CAN_FORK else 2_000_000
_BYTES_FOR_OPENING = 2000
_CACHED_SPEED_UP = 8
_MOST_WORKERS = 8
_BATCHES_A_WORKER = 12

Results = dict[int, list[Diagnostic]]  # by batch


def lint_shared(job: Job, db: Snapshot, selection: Selection, paths: list[str], progress: Progress) -> list[Diagnostic]:
    count, batches = _plan(db, paths)
    results: Results = {}
    if count > 1:
        _prepare(db, selection, paths[0])
        with suppress(OSError, ImportError):  # a sandbox may forbid processes, or the locks between them
            _share(job, (db, selection), batches, count, results, progress)
    for index, batch in enumerate(batches):  # all of them, or those of a worker that died
        if index not in results:
            results[index] = _lint(db, selection, batch, progress)
    return [diagnostic for found in results.values() for diagnostic in found]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _plan(db: Snapshot, paths: list[str]) -> tuple[int, list[list[str]]]:
    """How many processes, and their batches. Neighbours stay together: they point at the same files and commits."""
    sizes = ((db.tree.disk.size(path), db.file(path).was_cached()) for path in paths)
    costs = [_BYTES_FOR_OPENING + size // (_CACHED_SPEED_UP if cached else 1) for size, cached in sizes]
    total = sum(costs)
    count = 1 if db.overlay else max(1, min(_cores(), _MOST_WORKERS, len(paths), total // _BYTES_A_WORKER))
    batches: dict[int, list[str]] = {}
    spent = 0
    for path, cost in zip(paths, costs, strict=True):
        batches.setdefault(spent * count * _BATCHES_A_WORKER // total, []).append(path)
        spent += cost
    return count, list(batches.values())


def _prepare(db: Snapshot, selection: Selection, path: str) -> None:
    """What every worker would do for itself is done once before the fork, while git reads its log on another core."""
    if not _CAN_FORK:
        return
    wants_history = any(name.startswith("ref/") for name in selection.names)
    reader = threading.Thread(target=db.history.deletions if wants_history else None, daemon=True)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(interval / 50)  # or git would wait on a full pipe
    reader.start()
    list(selection.rules_for(db, path))
    import_module("multiprocessing.queues")
    if not db.file(path).was_cached():
        import_module("mindlint.syntax.inlines")
    reader.join()
    sys.setswitchinterval(interval)


def _lint(db: Snapshot, selection: Selection, batch: list[str], progress: Progress) -> list[Diagnostic]:
    diagnostics = []
    for found in lint_files(db, selection, batch):
        diagnostics += found
        progress(1)
    return diagnostics


def _share(
    job: Job,
    live: tuple[Snapshot, Selection],
    batches: list[list[str]],
    count: int,
    results: Results,
    progress: Progress,
) -> None:
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    queue, workers = context.SimpleQueue(), []
    for ticket in (*range(len(batches)), *[None] * count):
        queue.put(ticket)
    try:
        for _ in range(count - 1):
            receiver, sender = context.Pipe(duplex=False)
            arguments = (job, live if _CAN_FORK else None, batches, queue, sender, os.getpid())
            workers.append((context.Process(target=_work, args=arguments, daemon=True), receiver))
            workers[-1][0].start()
            sender.close()
        for index in iter(queue.get, None):
            results[index] = _lint(*live, batches[index], progress)
        for _, receiver in workers if len(results) < len(batches) else ():
            with suppress(EOFError):
                theirs, learned, failure = receiver.recv()
                results |= theirs
                live[0].cache.absorb(learned)
                live[0].history.note_failure(failure)
                progress(sum(len(batches[index]) for index in theirs))
    finally:
        for process, _ in workers:
            if process.pid:
                process.kill()
                process.join()


def _work(
    job: Job, inherited: tuple[Snapshot, Selection] | None, batches: list[list[str]], queue: Any, pipe: Any, parent: int
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers

    def end_if_orphaned(files: int) -> None:
        if _CAN_FORK and os.getppid() != parent:
            os._exit(1)

    with suppress(Exception):  # the parent does these batches again, and reports what goes wrong
        db, selection = inherited or job.open()
        results = {index: _lint(db, selection, batches[index], end_if_orphaned) for index in iter(queue.get, None)}
        db.close()
        pipe.send((results, db.cache.learned(), db.history.failure))
