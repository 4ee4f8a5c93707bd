"""Sharing a long run among processes. The result is the same as from one."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from mindlint.db.snapshot import Snapshot
from mindlint.db.trace import UNREPEATABLE
from mindlint.engine.job import Job
from mindlint.engine.linting import Checked
from mindlint.engine.opening import open_job
from mindlint.engine.results import fresh_result
from mindlint.engine.selection import Selection

_CAN_FORK = sys.platform == "linux"
# The text that makes another process worth its start. A forked one starts with all that this one has imported.
_BYTES_A_WORKER = 300_000 if _CAN_FORK else 2_000_000
_BYTES_FOR_OPENING = 2000
_MOST_WORKERS = 8
_BATCHES_A_WORKER = 100  # their numbers must fit in a pipe, which is small on Windows
_FILES_WORTH_READING_AHEAD = 10
_USED_BY_EVERY_WORKER = ("multiprocessing.queues", "mindlint.syntax.inlines", "mindlint.engine.diagnosing")

Order = tuple[Job, frozenset[str]]  # with the files that were named: all that a new process needs
Progress = Callable[[int], None]
Results = dict[int, list[Checked]]  # by batch


def lint_shared(
    order: Order, db: Snapshot, selection: Selection, paths: list[str], progress: Progress
) -> list[Checked]:
    """The result for each path, in their order."""
    count, batches = _plan(db, paths)
    results: Results = {}
    if len(paths) >= _FILES_WORTH_READING_AHEAD or count > 1:
        _read_ahead(db, selection, paths[0], for_workers=count > 1 and _CAN_FORK)
    if count > 1:
        with suppress(OSError, ImportError):  # a sandbox may forbid processes, or the locks between them
            _share(order, (db, selection), batches, count, results, progress)
    for index, batch in enumerate(batches):  # all of them, or those of a worker that died
        if index not in results:
            results[index] = _lint(db, selection, batch, progress)
    return [checked for index in range(len(batches)) for checked in results[index]]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _plan(db: Snapshot, paths: list[str]) -> tuple[int, list[list[str]]]:
    """How many processes, and their batches. Neighbours stay together: they point at the same files and commits."""
    costs = [_BYTES_FOR_OPENING + db.tree.disk.size(path) for path in paths]
    total = sum(costs)
    count = 1 if db.overlay else max(1, min(_cores(), _MOST_WORKERS, len(paths), total // _BYTES_A_WORKER))
    batches: dict[int, list[str]] = {}
    spent = 0
    for path, cost in zip(paths, costs, strict=True):
        batches.setdefault(spent * count * _BATCHES_A_WORKER // total, []).append(path)
        spent += cost
    return count, list(batches.values())


def _read_ahead(db: Snapshot, selection: Selection, path: str, *, for_workers: bool) -> None:
    """Loads the rules and scans the code while git reads its log on another core. Forked workers inherit all three."""
    wants_history = any(name.startswith("ref/") for name in selection.names) and not db.history.unavailable
    reader = threading.Thread(target=db.history.read_ahead if wants_history else None, daemon=True)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(interval / 50)  # or git would wait on a full pipe
    reader.start()
    try:
        list(selection.rules_for(db, path))
        if wants_history and "ref/symbol" in selection.names:
            from mindlint.references.claims.current_code import read_ahead

            read_ahead(db)
        if for_workers:
            for name in _USED_BY_EVERY_WORKER:
                import_module(name)
        reader.join()
    finally:
        sys.setswitchinterval(interval)


def _lint(db: Snapshot, selection: Selection, batch: list[str], progress: Progress) -> list[Checked]:
    results = []
    for path in batch:
        results.append(fresh_result(db, selection, path))
        progress(1)
    return results


def _learned(db: Snapshot) -> tuple[Any, ...]:
    """All that a worker has read and kept, so that the parent can save it as its own."""
    if not db.store.is_on_disk:
        return (db.history.failure,)
    disk = db.tree.disk
    return db.history.failure, db.kept.news(), db.store.news(), (disk.stamps, disk.read_two_versions), db.git.stamps()


def _absorb(db: Snapshot, failure: str | None, *kept: Any) -> None:
    db.history.note_failure(failure)
    if kept:
        results, entries, seen_on_disk, git_stamps = kept
        db.kept.absorb(results)
        db.store.absorb(entries)
        db.tree.disk.absorb(*seen_on_disk)
        db.git.stamps_of_workers |= git_stamps


def _share(
    order: Order,
    live: tuple[Snapshot, Selection],
    batches: list[list[str]],
    count: int,
    results: Results,
    progress: Progress,
) -> None:
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    queues, workers = [context.SimpleQueue() for _ in range(count)], []
    for index in range(len(batches)):
        queues[index * count // len(batches)].put(index)
    for queue in queues * count:
        queue.put(None)
    try:
        for own in range(1, count):
            receiver, sender = context.Pipe(duplex=False)
            arguments = (order, live if _CAN_FORK else None, batches, queues[own:] + queues[:own], sender, os.getpid())
            workers.append((context.Process(target=_work, args=arguments, daemon=True), receiver))
            workers[-1][0].start()
            sender.close()
        for index in _taken_from(queues):
            results[index] = _lint(*live, batches[index], progress)
        for _, receiver in workers:
            if len(results) == len(batches):
                break
            with suppress(EOFError):
                theirs, learned = receiver.recv()
                results |= theirs
                _absorb(live[0], *learned)
                progress(sum(len(batches[index]) for index in theirs))
    finally:
        for process, _ in workers:
            if process.pid:
                process.kill()
                process.join()


def _taken_from(queues: list[Any]) -> Iterator[int]:
    """A process's own batches, and then those that the others have not come to yet."""
    for queue in queues:
        yield from iter(queue.get, None)


def _work(
    order: Order,
    inherited: tuple[Snapshot, Selection] | None,
    batches: list[list[str]],
    queues: list[Any],
    pipe: Any,
    parent: int,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers

    def end_if_orphaned(files: int) -> None:
        if _CAN_FORK and os.getppid() != parent:
            os._exit(1)

    with suppress(Exception):  # the parent does these batches again, and reports what goes wrong
        db, selection = inherited or _opened(*order)
        results = {index: _lint(db, selection, batches[index], end_if_orphaned) for index in _taken_from(queues)}
        db.close()
        untraced = {index: [one._replace(trace=UNREPEATABLE) for one in batch] for index, batch in results.items()}
        pipe.send((untraced, _learned(db)))


def _opened(job: Job, named: frozenset[str]) -> tuple[Snapshot, Selection]:
    db, selection = open_job(job)
    return db.naming(named), selection
