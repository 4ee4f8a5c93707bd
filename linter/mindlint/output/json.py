"""The JSON report. Its fields are promised to stay; docs/usage.md lists them."""

import json
from typing import Any

from mindlint.engine.diagnostic import Diagnostic, Report

VERSION = 1


def document(report: Report) -> dict[str, Any]:
    count = report.severities()
    summary: dict[str, Any] = {
        "files": report.files,
        "errors": count["error"],
        "warnings": count["warning"],
        "infos": count["info"],
    }
    if report.baselined:
        summary["baselined"] = report.baselined
    if skipped := report.skipped | (report.incomplete or {}):
        summary["skipped"] = [{"rules": rules, "reason": reason} for reason, rules in skipped.items()]
    return {"version": VERSION, "diagnostics": [_diagnostic(found) for found in report.diagnostics], "summary": summary}


def _diagnostic(diagnostic: Diagnostic) -> dict[str, Any]:
    fix = diagnostic.fix
    edits = [{**change.range._asdict(), "text": change.edit.text} for change in fix.changes] if fix else []
    return {
        "rule": diagnostic.rule,
        "severity": diagnostic.severity,
        "path": diagnostic.path,
        **diagnostic.range._asdict(),
        "message": diagnostic.message,
        "help": diagnostic.help,
        "related": [
            {"path": place.path, **place.range._asdict(), "message": place.message} for place in diagnostic.related
        ],
        "fix": {"title": fix.title, "safe": fix.safe, "edits": edits} if fix else None,
    }


def render(report: Report) -> str:
    return json.dumps(document(report), indent=2)
