"""Showing how far a long run has come."""

import sys
import time
from typing import Any

_SECONDS_BEFORE_PROGRESS = 1.0


class ProgressBar:
    """Appears only on a terminal, and only once a run has proved long."""

    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._due = time.monotonic() + _SECONDS_BEFORE_PROGRESS if sys.stderr.isatty() else float("inf")
        self._bar: Any = None

    def advance(self, files: int) -> None:
        self._done += files
        if self._bar is not None:
            self._bar.update(files)
        elif time.monotonic() > self._due:
            from tqdm import tqdm

            self._bar = tqdm(total=self._total, initial=self._done, unit="file", leave=False)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
