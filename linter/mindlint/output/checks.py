"""The numbered checks of `mind-check`, each with how it ended."""

from collections.abc import Iterator

from mindlint.engine.session_checks import CheckOutcome
from mindlint.output.terminal import Palette, escaped

_STYLES = {"pass": "good", "fail": "error", "flag": "warning", "skip": "faint"}


def verdict_lines(verdicts: list[CheckOutcome]) -> Iterator[str]:
    paint = Palette()
    for number, name, status, reason in verdicts:
        yield f"{number:>2}  {paint(_STYLES[status], status)}  {name}" + (f": {escaped(reason)}" if reason else "")
