"""GitHub's workflow commands, which annotate a pull request."""

import os

from mindlint.engine.diagnostic import Diagnostic, Report
from mindlint.output.fingerprints import full_message, with_echoes
from mindlint.output.summary import skipped_lines, summary_lines
from mindlint.output.terminal import without_controls

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def _data(text: str) -> str:
    return without_controls(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _command(diagnostic: Diagnostic) -> str:
    line, column, end_line, end_column = diagnostic.range
    properties = {"file": diagnostic.path, "line": line, "endLine": end_line}
    if line == end_line:  # GitHub takes columns only within one line
        properties |= {"col": column, "endColumn": end_column}
    written = ",".join(
        f"{name}={_property(str(value))}" for name, value in {**properties, "title": diagnostic.rule}.items()
    )
    return f"::{_COMMANDS[diagnostic.severity]} {written}::{_data(full_message(diagnostic))}"


def render(report: Report) -> str:
    # A checkout there is shallow by default, and a green job would hide that most references went unchecked.
    skips = skipped_lines(report) if os.environ.get("GITHUB_ACTIONS") else []
    warnings = [f"::warning title=mindlint::{_data(line)}" for line in skips]
    return "\n".join([*warnings, *map(_command, with_echoes(report.diagnostics)), *summary_lines(report)])
