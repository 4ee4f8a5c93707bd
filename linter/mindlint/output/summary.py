"""The closing lines of a report for people."""

from mindlint.engine.diagnostic import Report
from mindlint.output.terminal import escaped
from mindlint.text.words import plural


def skipped_lines(report: Report) -> list[str]:
    """What was not checked, and why."""
    kinds = {"Skipped the checks that need git history": report.skipped, "Not checked in full": report.incomplete or {}}
    return [
        f"{kind} ({', '.join(rules)}): {escaped(reason)}."
        for kind, reasons in kinds.items()
        for reason, rules in reasons.items()
    ]


def summary_lines(report: Report) -> list[str]:
    count = report.severities()
    found = [plural(count[severity], severity) for severity in ("error", "warning", "info") if count[severity]]
    line = f"Checked {plural(report.files, 'file')}: {', '.join(found) or 'no findings'}"
    lines = [line + (f", besides {report.baselined} in the baseline." if report.baselined else ".")]
    fixes = [diagnostic.fix.safe for diagnostic in report.diagnostics if diagnostic.fix]
    by_command = {"check --fix": fixes.count(True), "check --fix --unsafe-fixes": fixes.count(False)}
    if offers := [f"{count} with `{command}`" for command, count in by_command.items() if count]:
        lines.append(f"Fixable: {', '.join(offers)}.")
    return lines + skipped_lines(report)
