"""Messages in and out: every request gets an answer, and every text leaves redacted."""

import json
import logging
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from lsprotocol import types
from pygls import exceptions
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.language_server import lsp_method

import mindlint
from mindlint.db.redaction import Origin, redacted
from mindlint_lsp.protocol.door import redacted_message


class Answer(NamedTuple):
    """A request's result, with the files that it may quote."""

    result: Any
    sources: Callable[[], list[Origin]] = list  # called only if the result has text


class _Protocol(LanguageServerProtocol):
    """pygls drops a request that comes too early, too late or with bad parameters, and the client waits for ever."""

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """Left for `handle_message`, which can answer a failure."""
        return data

    def handle_message(self, message: Any) -> None:
        if not isinstance(message, dict) or not message.keys() & {"method", "result", "error"}:
            self.refuse(message.get("id") if isinstance(message, dict) else None, exceptions.JsonRpcInvalidRequest())
            return
        try:
            if "method" in message:
                self._admit(message)
            structured = self._structured(message)
        except exceptions.JsonRpcException as error:
            if "method" in message and "id" in message:
                self.refuse(message["id"], error)
            return
        super().handle_message(structured)

    def _admit(self, message: dict[str, Any]) -> None:
        method, is_initialized = message["method"], self._workspace is not None
        if message.get("jsonrpc") != self.VERSION or not isinstance(method, str):
            raise exceptions.JsonRpcInvalidRequest
        if method == types.EXIT:
            return
        if self._shutdown:
            raise exceptions.JsonRpcInvalidRequest("the server has been shut down")
        if not is_initialized and method != types.INITIALIZE:
            raise exceptions.JsonRpcServerNotInitialized("send `initialize` first")
        if is_initialized and method == types.INITIALIZE:
            raise exceptions.JsonRpcInvalidRequest("the server is initialized already")
        if method not in (*self.fm.features, *self.fm.builtin_features, types.CANCEL_REQUEST):
            raise exceptions.JsonRpcMethodNotFound.of(method)

    def _structured(self, message: dict[str, Any]) -> Any:
        if message.get("method") in (types.SHUTDOWN, types.EXIT):  # some clients send `{}` for no parameters
            message = {key: value for key, value in message.items() if key != "params"}
        try:
            return super().structure_message(message)
        except exceptions.JsonRpcException:
            raise exceptions.JsonRpcInvalidParams from None

    def refuse(self, request_id: Any, error: exceptions.JsonRpcException) -> None:
        self._send_data(
            {"jsonrpc": self.VERSION, "id": request_id, "error": {"code": error.code, "message": error.message}}
        )

    def _send_data(self, data: Any) -> None:
        sources: Callable[[], list[Origin]] = list
        if isinstance(answer := getattr(data, "result", None), Answer):
            data.result, sources = answer
        super()._send_data(redacted_message(json.loads(json.dumps(data, default=self._serialize_message)), sources))

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Generator[Any, Any, None]:
        """pygls's own copy of the text is never read, and fails on another spelling of the URI."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class Wire(LanguageServer):
    protocol: _Protocol

    def __init__(self) -> None:
        # Incremental sync corrupts text that holds U+2028 or a form feed.
        super().__init__(
            "mindlint",
            mindlint.__version__,
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=_Protocol,
        )

    def report_server_error(self, error: Exception, source: Any) -> None:
        """To the log. By default it would be a pop-up."""
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError):
            self.protocol.refuse(None, exceptions.JsonRpcParseError())
        logging.error("%s: %s", type(error).__name__, error)


class RedactingFormatter(logging.Formatter):
    """The log goes to the editor too, and a traceback may quote a file."""

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(redacted, super().format(record).split("\n")))
