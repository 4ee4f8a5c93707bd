"""Running real programs, in small git repositories."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
TIMEOUT = 600

QUEUE_PROJECT = {
    "CLAUDE.md": "# Notes\n\nJobs wait in `src/queue.py`.\n",
    "src/queue.py": "jobs = []\n",
    "src/main.py": "print('ready')\n",
}


def find(name):
    """A program beside this Python, or on PATH."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    return shutil.which(name, path=path) or pytest.fail(
        f"{name} is neither beside {sys.executable} nor on PATH; see test-tools in the Makefile", pytrace=False
    )


def run(*command, cwd, code=0, env=None):
    """Stdout and stderr as one text. The program must end with `code`."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT,
    )
    assert done.returncode == code, done.stdout
    return done.stdout


def git(root, *arguments, **options):
    settings = ("user.name=Test", "user.email=test@example.com", "commit.gpgsign=false", "core.autocrlf=false")
    return run(
        find("git"), *(word for setting in settings for word in ("-c", setting)), *arguments, cwd=root, **options
    )


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())


def commit_all(root):
    git(root, "init", "--quiet")
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--message", "Add the files")
    return root


def manual_snippets(first_line):
    """The YAML blocks of docs/ci.md that start so."""
    manual = (REPOSITORY / "docs/ci.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```yaml\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    snippets = [block for block in blocks if block.startswith(first_line)]
    assert snippets, f"no block in docs/ci.md starts with {first_line}"
    return snippets
