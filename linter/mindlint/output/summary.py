"""The closing lines of a report for people."""

from mindlint.engine.diagnostic import Report
from mindlint.output.terminal import escaped
from mindlint.text.words import plural


def skipped_lines(report: Report) -> list[str]:
    return [
        f"Skipped the checks that need git history ({', '.join(rules)}): {escaped(reason)}."
        for reason, rules in report.skipped.items()
    ]


def summary_lines(report: Report) -> list[str]:
    count = report.severities()
    found = [plural(count[severity], severity) for severity in ("error", "warning", "info") if count[severity]]
    line = f"Checked {plural(report.files, 'file')}: {', '.join(found) or 'no findings'}"
    lines = [line + (f", besides {report.baselined} in the baseline." if report.baselined else ".")]
    fixes = [diagnostic.fix.safe for diagnostic in report.diagnostics if diagnostic.fix]
    safe, unsafe = sum(fixes), len(fixes) - sum(fixes)
    offers = [f"{safe} with `check --fix`"] * bool(safe) + [f"{unsafe} with `check --fix --unsafe-fixes`"] * bool(
        unsafe
    )
    return lines + [f"Fixable: {', '.join(offers)}."] * bool(offers) + skipped_lines(report)
