"""The budget file. It has no defaults, and is read on every run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError, cause_of
from mindlint.scope.session_layout import Session, budget_path, has_budget
from mindlint.syntax.json_tree import parse_json
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.span import Span
from mindlint.text.words import nearest

MIND_KEY, CONTEXT_KEY, RELOAD_KEY = "mind_ctx_kb", "session_ctx_kb", "tiep_reload"


class BudgetFault(NamedTuple):
    cause: str
    span: Span = Span(0, 0)  # empty where the file cannot be read


@query
def _parsed(db: Snapshot) -> Value | BudgetFault:
    if not has_budget(db):
        return BudgetFault("the budget file is missing; `mindlint init --session` writes one")
    file = db.file(budget_path(db))
    try:
        value = parse_json(file.text)
    except MalformedError as error:
        keys = re.findall(r'"([^"\\\n]{1,80})"\s*:', file.text[: error.offset])
        place = f", after the key `{keys[-1]}`" if keys else ""
        return BudgetFault(f"the budget file is not JSON: {error.cause}{place}", file.source.line_at(error.offset))
    except (OSError, LimitError) as error:
        return BudgetFault(f"the budget file cannot be read: {cause_of(error)}")
    if value.pairs is None:
        return BudgetFault("the budget file is not a JSON object", file.source.line_at(value.span.start))
    return value


def budget(db: Snapshot) -> Value | None:
    """The budget file's object, if it is one."""
    value = _parsed(db)
    return None if isinstance(value, BudgetFault) else value


def kilobytes(db: Snapshot, key: str) -> float | None:
    """The key's value, if that is a positive number."""
    document = budget(db)
    value = document.get(key) if document else None
    if not value or not value.text or value.quoted or not value.text[0].isdigit():
        return None
    return float(value.text) or None


def budget_faults(db: Snapshot, keys: list[str]) -> Iterator[BudgetFault]:
    """What keeps the budget file from giving a size for each of these keys."""
    document = _parsed(db)
    if isinstance(document, BudgetFault):
        yield document
        return
    file = db.file(budget_path(db))
    for key in keys:
        if (value := document.get(key)) is None:
            yield _missing(key, document, file.source.line_at(document.span.start))
        elif kilobytes(db, key) is None:
            yield BudgetFault(f"`{key}` must be a positive number, not {value.span.of(file.text)}", value.span)


def _missing(key: str, document: Value, opening: Span) -> BudgetFault:
    """Placed on a misspelling of the key, where there is one."""
    others = {
        name.text or "": name.span for name, _ in document.pairs or () if name.text not in (MIND_KEY, CONTEXT_KEY)
    }
    slip = nearest(key, (name for name in others if not name.startswith("_")), 0.85)
    cause = f"the key `{key}` is missing, and there is no default"
    return BudgetFault(f"{cause}; is `{slip}` meant to be it?", others[slip]) if slip else BudgetFault(cause, opening)


def keys_needed(session: Session, *, draft: bool = False) -> list[str]:
    """The sizes that checking a session, or a draft for it, compares with."""
    keys = [] if draft else [MIND_KEY]
    return [*keys, CONTEXT_KEY] if session.context_path else keys
