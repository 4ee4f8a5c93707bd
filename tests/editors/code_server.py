"""VS Code on a loopback port, with the built extension installed, and the browser that shows it."""

import json
import os
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from tests.editors.programs import EDITORS, PATIENCE, isolated_environment, required, wait_until

if TYPE_CHECKING:
    from playwright.sync_api import Browser

VSIX = EDITORS / "vscode/mindlint.vsix"

_SETTINGS = {
    "chat.disableAIFeatures": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
_SERVER_OPTIONS = ["--auth=none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"]
_BROWSER_OPTIONS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def running_code_server(home: Path, *, trust_all: bool = True) -> Iterator[str]:
    """Yields its host and port."""
    if not VSIX.exists():
        pytest.fail("the extension is not built: run `make test-editors`", pytrace=False)
    # Some builds run the first `node` on PATH, and start no extensions under an older one than the one beside them.
    environment = isolated_environment(home, os.path.dirname(required("code-server")))
    # No marketplace; and VSCODE_CLI keeps VS Code from replacing PATH with a login shell's.
    environment |= {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    settings = home / "data/User/settings.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps(_SETTINGS))

    program = [required("code-server"), f"--user-data-dir={home / 'data'}", f"--extensions-dir={home / 'extensions'}"]
    subprocess.run([*program, "--install-extension", VSIX], env=environment, check=True, timeout=PATIENCE)

    command = [*program, "--bind-addr=127.0.0.1:0", *_SERVER_OPTIONS]
    if trust_all:
        command.append("--disable-workspace-trust")
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        wait_until(lambda: _address_in(log) or process.poll() is not None, "code-server to listen")
        yield _address_in(log) or pytest.fail(f"code-server did not start:\n{log.read_text()}")
    finally:
        # The whole group, since extension hosts and their servers outlive code-server itself.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _address_in(log: Path) -> str | None:
    match = re.search(r"listening on http://(127\.0\.0\.1:[0-9]+)/", log.read_text())
    return match[1] if match else None


@contextmanager
def running_chromium() -> Iterator["Browser"]:
    # Imported late, so that `make test` can collect these tests without it.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=required("chromium"), args=_BROWSER_OPTIONS)
