"""mindlint as a user gets it: installed into a new environment, far from this checkout.

MINDLINT_TEST_PYTHONS names more interpreters to try, separated as in PATH.
"""

import json
import os
import shutil
import subprocess
import sys
import threading

import pytest

from tests.secrets.made_up import made_up
from tests.tools.programs import find, git, run, write

pytestmark = pytest.mark.tools

PYTHONS = [sys.executable, *filter(None, os.environ.get("MINDLINT_TEST_PYTHONS", "").split(os.pathsep))]
SERVER_SECONDS = 60


@pytest.fixture(scope="module")
def wheel(snapshot, tmp_path_factory):
    """uv builds it from the source distribution, so this proves that complete too."""
    folder = tmp_path_factory.mktemp("dist")
    run(find("uv"), "build", "--python", sys.executable, "--out-dir", folder, snapshot, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def git_url(snapshot):
    return f"git+{snapshot.as_uri()}"


@pytest.fixture(
    scope="module", params=[(source, python) for python in PYTHONS for source in ("wheel", "git_url")], ids="-".join
)
def mindlint(request, tmp_path_factory):
    source, python = request.param
    folder = tmp_path_factory.mktemp("installed")
    environment = folder / "environment"
    run(find("uv"), "venv", "--no-python-downloads", "--python", python, environment, cwd=folder)
    run(find("uv"), "pip", "install", "--python", environment, request.getfixturevalue(source), cwd=folder)
    program = shutil.which("mindlint", path=environment / ("Scripts" if os.name == "nt" else "bin"))
    assert program, "the install made no mindlint command"
    return program


def test_check(mindlint, project):
    assert run(mindlint, "check", cwd=project) == "Checked 1 file: no findings.\n"
    git(project, "rm", "src/queue.py")
    write(project, {"AGENTS.md": f"部署 {made_up('ghp_', 36)}\n"})
    output = run(mindlint, "check", cwd=project, code=1)
    assert "AGENTS.md:1:4: error secret/token" in output
    assert "CLAUDE.md:3:15: error ref/path" in output
    assert "Checked 2 files: 2 errors." in output


def test_a_session(mindlint, project):
    assert "Wrote .claude/commands/pause.md" in run(mindlint, "init", "--session", cwd=project)
    run(mindlint, "mind-new", "--session", "1", cwd=project)
    report = json.loads(run(mindlint, "mind-check", "--session", "1", "--format", "json", cwd=project))
    assert report["diagnostics"] == []
    assert {"number": 9, "name": "structure", "status": "pass", "reason": None} in report["checks"]


def send(server, method, params=None, **fields):
    body = json.dumps(
        {"jsonrpc": "2.0", "method": method, **({"params": params} if params is not None else {}), **fields}
    )
    server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
    server.stdin.flush()


def receive(server, **wanted):
    """The next message with these fields."""
    while True:
        headers = {}
        while line := server.stdout.readline().strip():
            name, _, value = line.partition(b":")
            headers[name.lower()] = value
        assert headers, f"the server ended before it sent {wanted}"
        message = json.loads(server.stdout.read(int(headers[b"content-length"])))
        if wanted.items() <= message.items():
            return message


@pytest.fixture
def server(mindlint, project):
    with subprocess.Popen([mindlint, "server"], cwd=project, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(SERVER_SECONDS, process.kill)
        watchdog.start()
        yield process
        watchdog.cancel()
        process.kill()


def test_server(server, project):
    send(server, "initialize", {"processId": None, "rootUri": project.as_uri(), "capabilities": {}}, id=1)
    assert receive(server, id=1)["result"]["serverInfo"]["name"] == "mindlint"
    send(server, "initialized", {})
    text = "See [the plan](plan.md).\n"
    document = {"uri": (project / "CLAUDE.md").as_uri(), "languageId": "markdown", "version": 1, "text": text}
    send(server, "textDocument/didOpen", {"textDocument": document})
    while not (diagnostics := receive(server, method="textDocument/publishDiagnostics")["params"]["diagnostics"]):
        pass
    assert [diagnostic["code"] for diagnostic in diagnostics] == ["ref/link"]
    send(server, "shutdown", id=2)
    assert receive(server, id=2)["result"] is None
    send(server, "exit")
    assert server.wait() == 0
