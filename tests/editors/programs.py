"""Finding the real programs that these tests drive, and waiting for them."""

import os
import shutil
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path

import pytest

EDITORS = Path(__file__).resolve().parents[2] / "editors"
MINDLINT = Path(sysconfig.get_path("scripts")) / "mindlint"

# Seconds. Only a failing test waits this long.
PATIENCE = int(os.environ.get("TEST_PATIENCE", "120"))


def required(name: str) -> str:
    return shutil.which(name) or pytest.fail(f"the editor tests need `{name}` on PATH", pytrace=False)


def isolated_environment(home: Path, *first_on_path: str) -> dict[str, str]:
    """Hides the developer's own settings, and any mindlint on PATH but one that a test puts in `home/bin`."""
    (home / "bin").mkdir(parents=True)
    folders = [folder for folder in (*first_on_path, *os.get_exec_path()) if not shutil.which("mindlint", path=folder)]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "VSCODE_", "NVIM"))}
    return {**inherited, "HOME": str(home), "PATH": os.pathsep.join([str(home / "bin"), *folders])}


def install_mindlint(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    link = folder / "mindlint"
    link.symlink_to(MINDLINT)
    return link


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.05)
