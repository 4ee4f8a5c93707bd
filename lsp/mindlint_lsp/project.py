"""Keeping one project's diagnostics up to date.

A keystroke is answered at once, on the event loop, from what git has already said. One thread does the rest between
keystrokes: reading the disk anew, asking git, and checking the other files. Another thread answers requests.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Protocol, TypeVar

from mindlint.config.places import CONFIG_NAMES
from mindlint.db.snapshot import Snapshot
from mindlint.engine.job import Job
from mindlint.engine.outdating import is_outdated
from mindlint.engine.workspace import Workspace
from mindlint_lsp.keystrokes import RightOfWay, Shown, answer_keystroke
from mindlint_lsp.state import Buffer, Result, State

T = TypeVar("T")
_TYPING_PAUSE_SECONDS = 0.1
_TURN_SECONDS = 0.02  # the thread hands back its results this often, and waits if a key has been pressed
_LONG_TEXT = 200_000  # characters; a longer file is checked only once the typing pauses


class Listener(Protocol):
    def on_load(self, project: "Project", state: State) -> None: ...
    def on_drop(self, project: "Project") -> None: ...
    def on_result(self, project: "Project", result: Result) -> None: ...
    def on_progress(self, project: "Project", done: int, total: int | None) -> None:
        """Of the first run, which is over once `done` equals `total`."""


class Project:
    """All of its methods belong to the event loop's thread."""

    def __init__(self, root: str, listener: Listener, *, covers_closed_files: bool) -> None:
        self.root, self._listener, self.covers_closed_files = root, listener, covers_closed_files
        self.buffers: dict[str, Buffer] = {}  # by path
        self._workspace: Workspace | None = None
        self._checker, self._answerer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._task: asyncio.Task[None] | None = None
        self._loaded = asyncio.Event()  # set while the workspace has all the changes that were heard of
        self._must_reload = True
        self._events: set[str] = set()
        self._changes = 0  # of the buffers or the workspace; a result from before one is dropped
        self._changes_checked = 0  # how many of them the diagnostics have caught up with
        self._last_keystroke = 0.0
        self._right_of_way = RightOfWay()
        self._shown: dict[str, Shown] = {}  # for each open file
        self._due: dict[str, None] = {}  # the files still to check, in order
        self._reported: set[str] = set()
        self._deleted: set[str] = set()  # open files that went from the disk, and have not been typed in since
        self._is_first_run = True
        self._requests = 0
        self._wake()

    def put(self, buffer: Buffer) -> None:
        is_keystroke = buffer.path in self.buffers
        self.buffers = {**self.buffers, buffer.path: buffer}
        self._deleted.discard(buffer.path)
        self._buffer_changed(buffer.path)
        if is_keystroke:
            if self._workspace and len(buffer.text) < _LONG_TEXT and buffer.path not in CONFIG_NAMES:
                with self._right_of_way.taken():
                    state = State(self._workspace, self.buffers)
                    self._report(answer_keystroke(state, buffer.path, self._shown.get(buffer.path)))
            self._last_keystroke = time.monotonic()

    def remove(self, path: str) -> None:
        self.buffers = {other: buffer for other, buffer in self.buffers.items() if other != path}
        self._shown.pop(path, None)
        self._deleted.discard(path)
        self._buffer_changed(path)

    def _buffer_changed(self, path: str) -> None:
        self._must_reload |= path in CONFIG_NAMES
        self.check_again()

    def check_again(self) -> None:
        self._changes += 1
        self._wake()

    def files_changed(self, places: Iterable[str]) -> None:
        """`places` are absolute, and need not be in this project."""
        self._events.update(places)
        self._wake()

    def reload(self) -> None:
        self._must_reload = True
        self._wake()

    @property
    def is_in_use(self) -> bool:
        return bool(self.buffers or self._requests)

    @asynccontextmanager
    async def state(self, *, up_to_date: bool) -> AsyncIterator[State]:
        """For a request: the buffers as they are now. `up_to_date` waits for the changes on disk to be taken in."""
        buffers = self.buffers
        self._requests += 1
        try:
            if up_to_date or not self._workspace:
                await self._loaded.wait()
            if not self._workspace:
                raise OSError(f"{self.root} could not be read")
            yield State(self._workspace, buffers)
        finally:
            self._requests -= 1

    async def in_background(self, work: Callable[[], T]) -> T:
        """For a request that may wait for git."""
        return await asyncio.get_running_loop().run_in_executor(self._answerer, work)

    async def settled(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        if self._workspace:
            self._checker.submit(self._workspace.close)
        for thread in (self._checker, self._answerer):
            thread.shutdown(wait=False)
        self._listener.on_drop(self)

    def _wake(self) -> None:
        if self._must_reload or self._events:
            self._loaded.clear()
        if not self._task or self._task.done():
            self._task = asyncio.ensure_future(self._settle())

    async def _on_checker(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._checker, work)

    async def _settle(self) -> None:
        try:
            while True:
                await self._catch_up()
                if (changes := self._changes) == self._changes_checked:
                    return
                await self._check_all()
                self._changes_checked = changes
        except Exception:
            logging.exception("could not check %s", self.root)
        finally:
            self._loaded.set()
            self._end_first_run()

    async def _catch_up(self) -> None:
        """Waits for the typing to pause, and takes in the changes on disk."""
        if self._is_first_run and self.covers_closed_files and not self._workspace:
            self._listener.on_progress(self, 0, None)
        while True:
            previous, events, self._events = self._workspace, self._events, set()
            if (
                not previous
                or self._must_reload
                or (events and await self._on_checker(partial(is_outdated, previous, events)))
            ):
                await self._load(previous)
            if not (self._must_reload or self._events):
                self._loaded.set()
                if (rest := self._last_keystroke + _TYPING_PAUSE_SECONDS - time.monotonic()) <= 0:
                    return
                await asyncio.sleep(rest)

    async def _load(self, previous: Workspace | None) -> None:
        """The old workspace goes on answering keystrokes until the new one is ready."""
        self._must_reload, buffers = False, self.buffers
        texts = {path: buffer.text for path, buffer in buffers.items()}
        workspace = await self._on_checker(lambda: Workspace(Job(self.root), texts, previous))
        self._workspace = workspace
        self._changes += 1
        if previous:
            self._answerer.submit(previous.close)  # after the requests that still use it
            missing = {path for path in self.buffers if not workspace.saved.tree.file_at(path)}
            self._deleted = {path for path in missing if path in self._deleted or previous.saved.tree.file_at(path)}
        self._listener.on_load(self, State(workspace, buffers))

    async def _check_all(self) -> None:
        """Checks the open files, and then the others. It gives up as soon as a change comes in between."""
        assert self._workspace
        state, changes = State(self._workspace, self.buffers), self._changes
        view = state.view(give_way=self._right_of_way.give)

        async def is_current() -> bool:
            """An event that changes nothing, such as a build's output, only delays the round."""
            if changes == self._changes and not self._loaded.is_set():
                await self._catch_up()
            return changes == self._changes

        async def check(due: dict[str, None], total: int) -> bool:
            while due and await is_current():
                results = await self._on_checker(lambda: _one_turn(state, view, due))
                if changes != self._changes:
                    break
                for result in results:
                    del due[result.path]
                    self._report(result)
                if self._is_first_run and due and total:
                    self._listener.on_progress(self, total - len(due), total)
            return await is_current()

        fault = state.workspace.fault
        first = dict.fromkeys([*state.buffers, *([fault.path] if fault else [])])
        if not await check(dict(first), 0):
            return
        others = await self._on_checker(lambda: state.workspace.scope(view)) if self.covers_closed_files else []
        if not await is_current():
            return
        wanted = dict.fromkeys(path for path in others if path not in first)
        for path in self._reported - first.keys() - wanted.keys():
            self._report(Result(path, state, view, []))
            self._reported.discard(path)
        # Those that the last round did not reach come first, so that steady typing starves none of them.
        self._due = {path: None for path in self._due if path in wanted} | wanted
        if await check(self._due, len(wanted)) and self._is_first_run:
            self._end_first_run()
            await self._save(state, view, others)

    def _end_first_run(self) -> None:
        if self._is_first_run:
            self._is_first_run = False
            self._listener.on_progress(self, 1, 1)

    async def _save(self, state: State, view: Snapshot, paths: list[str]) -> None:
        """Not once a key has been pressed: nothing of a text that was never saved is stored."""
        if paths and not self._last_keystroke and all(map(state.is_saved, state.buffers)):
            with suppress(RuntimeError):  # a request added to the store while it was being written
                await self._on_checker(lambda: state.workspace.save(view, paths))

    def _report(self, result: Result) -> None:
        self._reported.add(result.path)
        if buffer := result.state.buffers.get(result.path):
            self._shown[result.path] = buffer.text, result.diagnostics
        self._listener.on_result(self, result._replace(diagnostics=[]) if result.path in self._deleted else result)


def _one_turn(state: State, view: Snapshot, due: Iterable[str]) -> list[Result]:
    results, end = [], time.monotonic() + _TURN_SECONDS
    for path in due:
        results.append(state.result(path, view))
        if time.monotonic() > end:
            break
    return results
