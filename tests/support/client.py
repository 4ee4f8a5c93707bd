"""A bare LSP client over stdio."""

import json
import os
import queue
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from tests.support.repo import MINDLINT

BARE = {"textDocument": {"publishDiagnostics": {}}}
# What VS Code declares, less its file events: a test need not send any.
FULL = {
    "textDocument": {
        "publishDiagnostics": {},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "completion": {"completionItem": {"snippetSupport": True}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
    },
    "workspace": {
        "fileOperations": {"willRename": True, "didRename": True},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
}
WATCHING = {**FULL, "workspace": {**FULL["workspace"], "didChangeWatchedFiles": {"dynamicRegistration": True}}}
PATIENCE = int(os.environ.get("TEST_PATIENCE", "60"))  # seconds; only a failing test waits this long


class Client:
    def __init__(self, folders, capabilities=FULL, command=(*MINDLINT, "server"), initialize=True, **options):
        self.root = Path(folders[0]) if folders else None
        self.process = subprocess.Popen(command, cwd=self.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.published, self.versions, self.received = {}, {}, []
        self._inbox, self._count = queue.Queue(), 0
        threading.Thread(target=self._listen, daemon=True).start()
        self.answers = {}  # to the server's requests, by method
        if initialize:
            self.initialize(folders, capabilities, **options)

    def initialize(self, folders, capabilities, **options):
        listed = [{"uri": Path(folder).as_uri(), "name": Path(folder).name} for folder in folders]
        self.capabilities = self.ask(
            "initialize",
            processId=None,
            rootUri=listed[0]["uri"] if listed else None,
            workspaceFolders=listed,
            capabilities=capabilities,
            initializationOptions=options,
        )["capabilities"]
        self.tell("initialized")

    def _listen(self):
        length = 0
        with self.process.stdout as stream:
            while line := stream.readline():
                if line.lower().startswith(b"content-length:"):
                    length = int(line.split(b":")[1])
                elif not line.strip():
                    self._inbox.put(json.loads(stream.read(length)))
                elif not line.lower().startswith(b"content-type:"):
                    self._inbox.put({"not the protocol": line})

    def _send(self, message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def tell(self, method, **params):
        self._send({"method": method, "params": params})

    def receive(self):
        message = self._inbox.get(timeout=PATIENCE)
        assert "jsonrpc" in message, message
        self.received = [*self.received[-200:], message]
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        elif "method" in message and "id" in message:
            self._send({"id": message["id"], "result": self.answers.get(message["method"])})
        return message

    def until(self, method, accept=lambda params: True):
        """The parameters of the server's next message of this kind."""
        while (message := self.receive()).get("method") != method or not accept(message.get("params")):
            pass
        return message.get("params")

    def sent(self, method):
        return [message.get("params") for message in self.received if message.get("method") == method]

    def response(self, method, **params):
        self._count += 1
        self._send({"id": self._count, "method": method, **({"params": params} if params else {})})
        while "method" in (message := self.receive()) or message["id"] != self._count:
            pass
        return message

    def ask(self, method, **params):
        message = self.response(method, **params)
        assert "error" not in message, message
        return message.get("result")

    def uri(self, name):
        return name if ":" in name else (self.root / name).as_uri()

    def open(self, name, text=None):
        text = (self.root / name).read_bytes().decode() if text is None else text
        self.versions[self.uri(name)] = version = self.versions.get(self.uri(name), 0) + 1
        document = {"uri": self.uri(name), "languageId": "markdown", "version": version, "text": text}
        self.tell("textDocument/didOpen", textDocument=document)

    def type(self, name, text):
        self.versions[self.uri(name)] += 1
        document = {"uri": self.uri(name), "version": self.versions[self.uri(name)]}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def close(self, name):
        self.tell("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def saved(self, name):
        self.tell("textDocument/didSave", textDocument={"uri": self.uri(name)})

    def changed(self, *names):
        """A file event. The server does not rely on its type."""
        self.tell("workspace/didChangeWatchedFiles", changes=[{"uri": self.uri(name), "type": 2} for name in names])

    def wait(self, name, accept=lambda diagnostics: True):
        """The diagnostics of the file's newest version, once they are acceptable."""
        uri = self.uri(name)
        while True:
            last = self.published.get(uri)
            if last and last.get("version") in (None, self.versions.get(uri)) and accept(last["diagnostics"]):
                return last["diagnostics"]
            try:
                self.receive()
            except queue.Empty:
                raise AssertionError(f"{name} was left with {last}") from None

    def settle(self):
        """Until the server has published all that follows from what it was told: only then does it answer a pull."""
        self.ask("workspace/diagnostic", previousResultIds=[])

    def shows(self, name, *rules):
        return self.wait(name, lambda diagnostics: sorted(found["code"] for found in diagnostics) == sorted(rules))

    def request(self, feature, name, line=None, character=0, **params):
        if line is not None:
            params["position"] = {"line": line, "character": character}
        return self.ask(f"textDocument/{feature}", textDocument={"uri": self.uri(name)}, **params)

    def stop(self):
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


def applied(text, edits):
    """The text after the protocol's edits. Columns count code points."""
    starts = [0, *(index + 1 for index, character in enumerate(text) if character == "\n")]
    spans = [
        [starts[side["line"]] + side["character"] for side in (e["range"]["start"], e["range"]["end"])] for e in edits
    ]
    for (start, end), edit in sorted(zip(spans, edits, strict=True), key=lambda pair: pair[0], reverse=True):
        text = text[:start] + edit["newText"] + text[end:]
    return text
