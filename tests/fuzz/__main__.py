"""`make fuzz`: runs each target under atheris. An input that crashes or is slow is saved under build/fuzz."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mindlint", "markdown_it"]):
    import mindlint.config.reader
    import mindlint.packs.units
    import mindlint.syntax.inlines
    import mindlint.syntax.yaml_tree  # noqa: F401 - what is imported later is not instrumented
    from mindlint.rules import registry
    from tests.fuzz.every_target import SEEDS, TARGETS

    for rule in registry.rule_names():
        registry.load(rule)

_WORK = Path("build/fuzz")


def _fuzz(name, seconds):
    inputs = _WORK / name
    inputs.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[TARGETS[name]]):
        (inputs / f"seed-{number}").write_bytes(seed.encode())
    flags = [f"-max_total_time={seconds}", "-timeout=10", "-max_len=4096", f"-artifact_prefix={_WORK / name}-"]
    atheris.Setup([sys.argv[0], str(inputs), *flags], TARGETS[name])
    atheris.Fuzz()


def _in_own_process(name, seconds):
    log = _WORK / f"{name}.log"
    with log.open("wb") as stream:
        command = [sys.executable, "-m", "tests.fuzz", name, f"--seconds={seconds}", "--here"]
        code = subprocess.run(command, stdout=stream, stderr=stream, check=False).returncode
    print(
        f"{name}: {log.read_text(errors='replace').splitlines()[-1] if code == 0 else f'FAILED, see {log}'}", flush=True
    )
    return code


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS), help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--here", action="store_true", help="run one target in this process")
    options = parser.parse_args()
    _WORK.mkdir(parents=True, exist_ok=True)
    if options.here:
        _fuzz(options.targets[0], options.seconds)
    with ThreadPoolExecutor(options.jobs) as pool:
        sys.exit(any(list(pool.map(lambda name: _in_own_process(name, options.seconds), options.targets))))


main()
