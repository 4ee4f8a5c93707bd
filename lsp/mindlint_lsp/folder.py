"""Keeping the diagnostics of one project's open files up to date.

A keystroke is answered at once, from what git has already said. A thread then settles the rest: the files that depend
on the edited one, new questions for git, and changes on the disk.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from mindlint.config.places import BASELINE, CONFIG_NAMES
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import Diagnostic
from mindlint_lsp.checkout import Buffer, Checkout

SETTLE_SECONDS = 0.1
_LONG_TEXT = 200_000  # characters; a longer file is checked only once the typing pauses


class Result(NamedTuple):
    buffer: Buffer
    view: Snapshot
    diagnostics: list[Diagnostic]
    whole: bool  # no answer of git's was guessed


class Folder:
    """All of its methods belong to the event loop's thread."""

    def __init__(
        self, root: str, on_result: Callable[["Folder", Result], None], on_load: Callable[["Folder"], None]
    ) -> None:
        self.root = root
        self.buffers: dict[str, Buffer] = {}  # by path
        self.results: dict[str, Result] = {}
        self.checkout: Checkout | None = None
        self._on_result, self._on_load = on_result, on_load
        self._stale = True
        self._unsettled: set[str] = set()
        self._generation = 0
        self._task: asyncio.Task[None] | None = None

    def put(self, buffer: Buffer) -> None:
        was_open = buffer.path in self.buffers
        self.buffers[buffer.path] = buffer
        self._touch(buffer.path)
        if self.checkout and was_open and len(buffer.text) < _LONG_TEXT and buffer.path not in CONFIG_NAMES:
            view = self.checkout.view(list(self.buffers.values())).fresh_view(waits_for_git=False)
            result = _lint(self.checkout, view, buffer)
            self._keep(result)
            if result.whole:
                self._unsettled.discard(buffer.path)
        self._settle_soon(SETTLE_SECONDS if was_open else 0)

    def remove(self, path: str) -> None:
        self.buffers.pop(path, None)
        self.results.pop(path, None)
        self._touch(path)
        self._settle_soon(0)

    def _touch(self, path: str) -> None:
        self._generation += 1
        self._unsettled = set(self.buffers)
        self._stale |= path in (*CONFIG_NAMES, BASELINE)

    def reload(self) -> None:
        self._stale = True
        self._settle_soon(0)

    async def poll(self) -> None:
        checkout = self.checkout
        if (
            checkout
            and not self._stale
            and await asyncio.to_thread(checkout.disk.has_changed)
            and checkout is self.checkout
        ):
            self.reload()

    async def settled(self) -> None:
        while self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def view(self) -> Snapshot:
        """For a request. It has every buffer as it is now, and never runs git."""
        if not self.checkout:
            await self.settled()
        assert self.checkout
        return self.checkout.view(list(self.buffers.values())).fresh_view(waits_for_git=False)

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        if self.checkout:
            self.checkout.saved.close()

    def _settle_soon(self, delay: float) -> None:
        if (self._stale or self._unsettled) and (not self._task or self._task.done()):
            self._task = asyncio.ensure_future(self._settle(delay))

    async def _settle(self, delay: float) -> None:
        try:
            while self._stale or self._unsettled:
                await asyncio.sleep(delay)
                delay = SETTLE_SECONDS
                if self._stale:
                    await self._load()
                await self._lint_unsettled()
        except Exception:
            logging.exception("could not check %s", self.root)

    async def _load(self) -> None:
        """The old checkout goes on answering keystrokes until the new one is ready."""
        self._stale, previous = False, self.checkout
        self.checkout = await asyncio.to_thread(Checkout, self.root, list(self.buffers.values()), previous)
        self._unsettled = set(self.buffers)
        self._on_load(self)
        if previous:
            await asyncio.to_thread(previous.saved.close)

    async def _lint_unsettled(self) -> None:
        checkout, generation = self.checkout, self._generation
        assert checkout
        view = checkout.view(list(self.buffers.values())).fresh_view(waits_for_git=True)
        for path in sorted(self._unsettled):
            result = await asyncio.to_thread(_lint, checkout, view, self.buffers[path])
            if generation != self._generation:
                return  # an older result never replaces a newer one
            self._unsettled.discard(path)
            self._keep(result)

    def _keep(self, result: Result) -> None:
        self.results[result.buffer.path] = result
        self._on_result(self, result)


def _lint(checkout: Checkout, view: Snapshot, buffer: Buffer) -> Result:
    return Result(buffer, view, checkout.diagnostics(view, buffer), whole=not view.history.guessed)
