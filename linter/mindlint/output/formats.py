"""Choosing a report format by name."""

import sys
from importlib import import_module

from mindlint.engine.diagnostic import Report
from mindlint.output.summary import skipped_lines


def print_report(report: Report, name: str) -> None:
    print(import_module(f"{__package__}.{name}").render(report))
    if name == "gitlab":  # its format has no place for this
        sys.stderr.writelines(f"{line}\n" for line in skipped_lines(report))
