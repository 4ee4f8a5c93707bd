"""The budget file. It has no defaults, and is read on every run."""

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError, StateError
from mindlint.scope.session_layout import Session, budget_path, has_budget
from mindlint.syntax.json_tree import parse_json
from mindlint.syntax.values import MalformedError, Value

MIND_KEY, CONTEXT_KEY, RELOAD_KEY = "mind_ctx_kb", "session_ctx_kb", "tiep_reload"


@query
def _budget(db: Snapshot) -> Value | StateError:
    path = budget_path(db)
    if not has_budget(db):
        return StateError(path, "the budget file is missing; `mindlint init --session` writes one")
    file = db.file(path)
    try:
        value = parse_json(file.text)
    except MalformedError as error:
        return StateError(path, f"the budget file is not JSON: {error.cause}", file.source.line_of(error.offset))
    except (OSError, LimitError) as error:
        return StateError(path, f"the budget file cannot be read: {getattr(error, 'strerror', None) or error}")
    return value if value.pairs is not None else StateError(path, "the budget file is not a JSON object")


def budget(db: Snapshot) -> Value | None:
    """None where `budget_fault` has something to say."""
    value = _budget(db)
    return None if isinstance(value, StateError) else value


def kilobytes(db: Snapshot, key: str) -> float | None:
    document = budget(db)
    value = document.get(key) if document else None
    if not value or not value.text or value.quoted or not value.text[0].isdigit():
        return None
    return float(value.text) or None


def budget_fault(db: Snapshot, keys: list[str]) -> StateError | None:
    document = _budget(db)
    if isinstance(document, StateError):
        return document
    file = db.file(budget_path(db))
    for key in keys:
        if (value := document.get(key)) is None:
            return StateError(file.path, f"the key `{key}` is missing, and there is no default")
        if kilobytes(db, key) is None:
            cause = f"`{key}` must be a positive number, not {value.span.of(file.text)}"
            return StateError(file.path, cause, file.source.line_of(value.span.start))
    return None


def keys_needed(session: Session, *, draft: bool = False) -> list[str]:
    return [MIND_KEY] * (not draft) + [CONTEXT_KEY] * (session.context_path is not None)
