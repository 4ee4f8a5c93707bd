"""The numbered checks of one session. They are ordinary rules, run on the few files that they are about."""

from typing import Literal, NamedTuple

from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.engine.diagnostic import FAILURES, Diagnostic, Report, in_order
from mindlint.engine.linting import lint_file
from mindlint.engine.selection import Selection
from mindlint.rules.checks import CHECKS
from mindlint.scope.session_layout import Session, budget_path, session
from mindlint.system.paths import base_name

_CONTEXT_CHECKS, _PLACEHOLDER_CHECK, _RELOAD_CHECK = (8, 15), 12, 14


class CheckOutcome(NamedTuple):
    number: int
    name: str
    status: Literal["pass", "fail", "flag", "skip"]
    reason: str | None = None


def check_session(db: Snapshot, last_check: int) -> tuple[Report, list[CheckOutcome]]:
    """Runs the checks up to this number on the session in focus, or on its draft."""
    assert db.focus
    found, draft = session(db, db.focus.session), db.focus.draft
    numbers = [number for number in CHECKS if number <= last_check or (draft and number == _PLACEHOLDER_CHECK)]
    names = [name for number in numbers for name in CHECKS[number][1]]
    on_mind = Selection(db, [*names, "session/file-name"])
    on_others = Selection(db, [name for name in on_mind.names if name.startswith("session/")])
    others = [found.context_path] if draft else [found.context_path, found.end_path, *found.misnamed]
    if last_check >= _RELOAD_CHECK:
        others += [budget_path(db), db.tree.file_at(found.compacted_path)]
    results = [lint_file(db, on_mind, draft or found.mind_path)]
    results += [lint_file(db, on_others, path) for path in others if path]
    diagnostics = in_order([diagnostic for result in results for diagnostic in result.diagnostics])
    skips = {rule: skip.reason for result in results for rule, skip in result.skips.items()}
    if failure := next((d for d in results[0].diagnostics if d.rule in FAILURES), None):
        skips |= dict.fromkeys(names, failure.message)
    verdicts = []
    for number in numbers:
        name, rules = CHECKS[number]
        is_off = not any(on_mind.is_on(rule, found.mind_path) for rule in rules)
        reason = "the config turns it off" if is_off else _lack(found, number, has_draft=bool(draft))
        reason = reason or next((skips[rule] for rule in rules if rule in skips), None)
        own = [diagnostic for diagnostic in diagnostics if diagnostic.rule in rules]
        if number <= last_check or own:
            verdicts.append(_verdict(number, name, own, reason))
    files = bool(draft or found.has_mind) + sum(map(bool, others))
    return Report(diagnostics, files, {}), verdicts


def _lack(found: Session, number: int, *, has_draft: bool) -> str | None:
    """Which file a check needs and the session lacks."""
    if number in _CONTEXT_CHECKS:
        return None if found.context_path else "there is no context file"
    if found.has_mind or has_draft or number == _RELOAD_CHECK:
        return None
    name, *misnamed = (base_name(path) for path in (found.mind_path, *found.misnamed))
    return redacted(f"there is no {name}, only {', '.join(misnamed)}" if misnamed else f"there is no {name}")


def _verdict(number: int, name: str, diagnostics: list[Diagnostic], reason: str | None) -> CheckOutcome:
    severities = {diagnostic.severity for diagnostic in diagnostics}
    if severities & {"error", "warning"}:
        return CheckOutcome(number, name, "fail" if "error" in severities else "flag")
    return CheckOutcome(number, name, "skip", reason) if reason else CheckOutcome(number, name, "pass")
