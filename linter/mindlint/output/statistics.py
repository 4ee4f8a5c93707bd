"""How many findings each rule has."""

import json
from collections import Counter

from mindlint.engine.diagnostic import Report
from mindlint.output.summary import summary_lines
from mindlint.output.terminal import escaped


def render(report: Report, *, as_json: bool) -> str:
    counts = Counter(diagnostic.rule for diagnostic in report.diagnostics)
    fixable = Counter(diagnostic.rule for diagnostic in report.diagnostics if diagnostic.fix)
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    if as_json:
        return json.dumps([{"rule": rule, "count": count, "fixable": fixable[rule]} for rule, count in rows], indent=2)
    notes = {rule: f"  ({count} fixable)" for rule, count in fixable.items()}
    lines = [f"{count:>6}  {escaped(rule)}{notes.get(rule, '')}" for rule, count in rows]
    return "\n".join([*lines, *summary_lines(report)])
