"""What a keystroke is answered with. In a long file, the rules that search code and history wait for a pause."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from mindlint.engine.diagnostic import DOUBT, Diagnostic, in_order
from mindlint.text.source import with_lf
from mindlint.text.words import shared_length
from mindlint_lsp.state import Result, State

_SHORT_TEXT = 8000  # characters
_LONGEST_WAIT_SECONDS = 0.05
_AFTER_A_PAUSE = (
    *("ref/citation", "ref/command", "ref/glob", "ref/path", "ref/skill", "ref/symbol", "ref/version", DOUBT),
    "lint/unused-suppression",  # which cannot tell without them
)

Shown = tuple[str, list[Diagnostic]]  # a buffer's text, and what was reported for it


class RightOfWay:
    """Holds the checking thread up during a keystroke. Python runs one thread at a time, so it would take half."""

    def __init__(self) -> None:
        self._is_over = threading.Event()
        self._is_over.set()
        self._latest_end = 0.0  # the thread that waits may hold a lock that the keystroke needs

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._latest_end = time.monotonic() + _LONGEST_WAIT_SECONDS
        self._is_over.clear()
        try:
            yield
        finally:
            self._is_over.set()

    def give(self) -> None:
        if not self._is_over.is_set():
            self._is_over.wait(self._latest_end - time.monotonic())


def answer_keystroke(state: State, path: str, shown: Shown | None) -> Result:
    """It never waits for git. What the waiting rules last found stays, on the lines that have not changed."""
    view, text = state.view(waits_for_git=False), state.buffers[path].text
    if len(text) < _SHORT_TEXT:
        return state.result(path, view)
    result = state.result(path, view, without=_AFTER_A_PAUSE)
    old_text, old = shown or ("", [])
    waiting = [found for found in old if found.rule in _AFTER_A_PAUSE]
    if not waiting:
        return result
    return result._replace(diagnostics=in_order([*result.diagnostics, *_carried(waiting, old_text, text)]))


def _carried(diagnostics: list[Diagnostic], old_text: str, text: str) -> Iterator[Diagnostic]:
    """Those above the edit, and those below it at their new lines. A request for a fix checks the file anew."""
    old, new = with_lf(old_text).split("\n"), with_lf(text).split("\n")
    above = shared_length(old, new)
    below = shared_length(old[above:][::-1], new[above:][::-1])
    shift = len(new) - len(old)
    for found in diagnostics:
        place = found.range
        if place.end_line <= above:
            yield found
        elif place.line > len(old) - below:
            yield found._replace(range=place._replace(line=place.line + shift, end_line=place.end_line + shift))
