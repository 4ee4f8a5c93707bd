"""One line a finding."""

from mindlint.engine.diagnostic import Diagnostic, Report
from mindlint.output.summary import summary_lines
from mindlint.output.terminal import Palette, escaped


def headline(diagnostic: Diagnostic, paint: Palette) -> str:
    place = f"{escaped(diagnostic.path)}:{diagnostic.range.line}:{diagnostic.range.column}:"
    kind = paint(diagnostic.severity, f"{diagnostic.severity} {escaped(diagnostic.rule)}:")
    return f"{paint('bold', place)} {kind} {escaped(diagnostic.message)}"


def line_of(diagnostic: Diagnostic, paint: Palette) -> str:
    return headline(diagnostic, paint) + (f" ({escaped(diagnostic.help)})" if diagnostic.help else "")


def render(report: Report) -> str:
    paint = Palette()
    return "\n".join([*(line_of(diagnostic, paint) for diagnostic in report.diagnostics), *summary_lines(report)])
