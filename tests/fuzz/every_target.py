"""The targets of every file here whose name ends in `targets`."""

from importlib import import_module
from pathlib import Path

_NAMES = sorted(path.stem for path in Path(__file__).parent.glob("*targets.py") if not path.stem.startswith("test_"))
SEEDS = {target: seeds for name in _NAMES for target, seeds in import_module(f"tests.fuzz.{name}").SEEDS.items()}
TARGETS = {target.__name__: target for target in SEEDS}
