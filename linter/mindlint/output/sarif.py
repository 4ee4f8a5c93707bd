"""SARIF 2.1.0, with what GitHub's code scanning asks for."""

import json
import re
from typing import Any
from urllib.parse import quote

import mindlint
from mindlint.engine.diagnostic import Diagnostic, Range, Report
from mindlint.output.fingerprints import fingerprinted, full_message
from mindlint.output.summary import skipped_lines
from mindlint.rules import registry

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_LONGEST_DESCRIPTION = 1024
# Not `primaryLocationLineHash`: GitHub's upload computes that, and warns of each result that has another value.
_FINGERPRINT = "mindlintFinding/v1"


def render(report: Report) -> str:
    rules = {diagnostic.rule: diagnostic for diagnostic in report.diagnostics}
    notes = [{"level": "note", "message": _message(line)} for line in skipped_lines(report)]
    run = {
        "tool": {
            "driver": {
                "name": "mindlint",
                "version": mindlint.__version__,
                "rules": [_rule(rules[name]) for name in sorted(rules)],
            }
        },
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [_result(*pair) for pair in fingerprinted(report.diagnostics)],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(example: Diagnostic) -> dict[str, Any]:
    """The description of this finding's rule. A team's fence has only its message to describe it."""
    doc = registry.load(example.rule).doc if example.rule in registry.rule_names() else example.message
    return {
        "id": example.rule,
        "shortDescription": {"text": doc.partition("\n")[0][:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": " ".join(doc.split())[:_LONGEST_DESCRIPTION]},
        "help": {"text": doc},
        **({"properties": {"security-severity": "8.0"}} if example.rule.startswith("secret/") else {}),
    }


def _message(text: str) -> dict[str, str]:
    """A message that stays text. In SARIF, `[a](b)` would be a link and `{0}` a placeholder."""
    text = re.sub(r"\{[0-9]+\}", r"{\g<0>}", text)
    return {"text": re.sub(r"\[([^\[\]]*)\](?=\()", r"\\[\1\\]", text)}


def _location(path: str, place: Range) -> dict[str, Any]:
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), place, strict=True))
    return {"physicalLocation": {"artifactLocation": {"uri": quote(path)}, "region": region}}


def _result(diagnostic: Diagnostic, fingerprint: str) -> dict[str, Any]:
    related = [
        {"id": number, **_location(place.path, place.range), "message": _message(place.message)}
        for number, place in enumerate(diagnostic.related, 1)
    ]
    return {
        "ruleId": diagnostic.rule,
        "level": _LEVELS[diagnostic.severity],
        "message": _message(full_message(diagnostic)),
        "locations": [_location(diagnostic.path, diagnostic.range)],
        "relatedLocations": related,
        "partialFingerprints": {_FINGERPRINT: fingerprint},
    }
