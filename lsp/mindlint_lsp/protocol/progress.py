"""Showing how far a project's first run has come."""

import os
import uuid
from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from mindlint_lsp.protocol.wire import Wire


class Progress:
    """Nothing may be sent under a token until the client has agreed to it, and the run may be over by then."""

    def __init__(self, wire: Wire, root: str) -> None:
        self._wire, self._token, self._name = wire, str(uuid.uuid4()), os.path.basename(root)
        self._has_begun = self._is_over = False
        self._percentage = -1
        request = wire.window_work_done_progress_create(types.WorkDoneProgressCreateParams(self._token))
        request.add_done_callback(self._begin)

    def _begin(self, request: Future[Any]) -> None:
        if not request.cancelled() and not request.exception():
            self._has_begun = True
            self._send(types.WorkDoneProgressBegin(title="mindlint", message=f"checking {self._name}", percentage=0))
            if self._is_over:
                self.end()

    def report(self, done: int, total: int) -> None:
        if (percentage := 100 * done // total) > self._percentage:
            self._percentage = percentage
            self._send(types.WorkDoneProgressReport(message=f"{done} of {total} files", percentage=percentage))

    def end(self) -> None:
        self._is_over = True
        self._send(types.WorkDoneProgressEnd())

    def _send(self, value: Any) -> None:
        if self._has_begun:
            self._wire.progress(types.ProgressParams(self._token, value))
