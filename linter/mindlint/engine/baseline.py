"""The baseline: findings that a team has accepted for now.

Each is one line of a sorted file, with no line number, so that the file reviews and merges well.
"""

import json
from collections import Counter
from collections.abc import Callable

from mindlint.config.places import BASELINE
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import CRASH, DOUBT, Diagnostic, Entry, entry_of
from mindlint.errors import LimitError, StateError

VERSION = 1
_FIELDS = ("path", "rule", "key")
_NEVER_ACCEPTED = (CRASH, DOUBT)


def read_baseline(db: Snapshot) -> Counter[Entry]:
    path = db.tree.file_at(BASELINE)
    if not path:
        return Counter()
    remedy = "restore it, or delete it and run `mindlint check --write-baseline`"
    try:
        document = json.loads(db.file(path).text)
    except (ValueError, RecursionError, LimitError, OSError) as error:
        cause = "it has an unresolved merge conflict" if "\n<<<<<<< " in getattr(error, "doc", "") else error
        raise StateError(
            BASELINE, f"the baseline is damaged ({cause}); {remedy}", getattr(error, "lineno", 1)
        ) from None
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise StateError(BASELINE, f"the baseline has version {version}, from a newer mindlint; upgrade to read it")
    findings = document.get("findings") if version == VERSION else None
    if not isinstance(findings, list) or not all(_is_entry(finding) for finding in findings):
        raise StateError(BASELINE, f"the baseline is damaged (`version` or `findings` is not as written); {remedy}")
    return Counter((finding["path"], finding["rule"], finding["key"]) for finding in findings)


def _is_entry(finding: object) -> bool:
    return isinstance(finding, dict) and all(isinstance(finding.get(field), str) for field in _FIELDS)


def subtract(diagnostics: list[Diagnostic], known: Counter[Entry]) -> list[Diagnostic]:
    """Each entry excuses one finding, so a second copy is new."""
    excused: Counter[Entry] = Counter()
    new = []
    for diagnostic in diagnostics:
        excused[entry := entry_of(diagnostic)] += 1
        if excused[entry] > known[entry]:
            new.append(diagnostic)
    return new


def merged_entries(
    diagnostics: list[Diagnostic], old: Counter[Entry], keeps: Callable[[str, str], bool]
) -> list[Entry]:
    """`keeps` says, for a path and a rule, that this run did not look there."""
    found = Counter(entry_of(diagnostic) for diagnostic in diagnostics if diagnostic.rule not in _NEVER_ACCEPTED)
    return sorted((found | Counter({entry: count for entry, count in old.items() if keeps(*entry[:2])})).elements())


def render_baseline(entries: list[Entry]) -> bytes:
    lines = (json.dumps(dict(zip(_FIELDS, entry, strict=True)), ensure_ascii=False) for entry in entries)
    body = ",".join(f"\n    {line}" for line in lines)
    return f'{{\n  "version": {VERSION},\n  "findings": [{body}\n  ]\n}}\n'.encode()
