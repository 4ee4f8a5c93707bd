"""GitLab's Code Quality report."""

import json

from mindlint.engine.diagnostic import Report
from mindlint.output.fingerprints import fingerprinted, full_message

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def render(report: Report) -> str:
    items = [
        {
            "description": full_message(diagnostic),
            "check_name": diagnostic.rule,
            "fingerprint": fingerprint,
            "severity": "critical" if diagnostic.rule.startswith("secret/") else _SEVERITIES[diagnostic.severity],
            "location": {
                "path": diagnostic.path,
                "lines": {"begin": diagnostic.range.line, "end": diagnostic.range.end_line},
            },
        }
        for diagnostic, fingerprint in fingerprinted(report.diagnostics)
    ]
    return json.dumps(items, indent=2)
