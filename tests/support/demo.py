"""`make demo`: a faulty session's findings, and then a clean session."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.corpus import build
from tests.support.repo import MINDLINT


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for name, wanted in (("session-en-faulty", 1), ("session-en-clean", 0)):
            print(f"\n$ mindlint mind-check --session 2    # in corpus/{name}\n", flush=True)
            repo = build(name, Path(scratch, name))
            code = subprocess.run([*MINDLINT, "mind-check", "--session", "2"], cwd=repo.root, check=False).returncode
            if code != wanted:
                sys.exit(f"expected exit {wanted}, and got {code}")


main()
