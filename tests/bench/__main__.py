"""`make bench`: prints the table of docs/measurements.md. It needs Linux."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.bench import editor, generated, hooks, real

_WORK = Path("build/bench").resolve()
_CREW = ("baphuongna/pi-crew", "b9cc44eafc66d13e70dc05511fe10afa536ff00a")
_PREFECT = ("PrefectHQ/prefect", "ce79dd3d6cfa2b7337265498210dbc4d25bcdc98")
_PARTS = ("sessions", "hooks", "growth", "peers", "history", "scale", "editing")


def _checkout(given, name, commit):
    folder = given or _WORK / name.replace("/", "+")
    if not folder.exists():
        subprocess.run(["git", "clone", "-q", "--no-checkout", f"https://github.com/{name}", folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "-q", commit], check=True)
    return folder.resolve()


def _peer_tools():
    folder, uv = _WORK / "peers", Path(sys.executable).with_name("uv")
    if not (folder / "bin/skillsaw").exists():
        subprocess.run([uv, "venv", "-q", "--clear", "--python", sys.executable, folder], check=True)
        subprocess.run(
            [uv, "pip", "install", "-q", "--compile-bytecode", "--python", folder, "rumdl", "skillsaw"], check=True
        )
    return folder / "bin"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--pi-crew", type=Path, help="a checkout to use, instead of cloning one")
    parser.add_argument("--prefect", type=Path, help="likewise")
    options = parser.parse_args()
    crew, prefect = partial(_checkout, options.pi_crew, *_CREW), partial(_checkout, options.prefect, *_PREFECT)
    for source in ("linter", "lsp"):
        compileall.compile_dir(source, quiet=1)  # as an install has it; without, everything doubles
    print("| mindlint | Time | Memory | Beside | Its time | Ratio | Target |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["MINDLINT_CACHE_DIR"] = str(scratch / "cache")
        parts = {
            "sessions": lambda: generated.sessions(scratch),
            "hooks": lambda: hooks.hooks(scratch),
            "growth": lambda: generated.growth(scratch),
            "peers": lambda: real.peers(crew(), _peer_tools(), scratch),
            "history": lambda: real.long_history(prefect(), scratch),
            "scale": lambda: real.ten_times(crew(), scratch),
            "editing": lambda: editor.everything(crew(), prefect(), _peer_tools(), scratch),
        }
        notes = [parts[part]() for part in options.only]
    print("", *filter(None, notes), sep="\n")


main()
