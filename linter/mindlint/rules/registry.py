"""Finds the rules by their files, and imports each on first need: importing all would double a `mind-check`."""

import os
from collections.abc import Callable
from functools import cache
from importlib import import_module

from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Rule

_FOLDER = os.path.dirname(__file__)


@cache
def rule_names() -> list[str]:
    families = (entry for entry in os.scandir(_FOLDER) if entry.is_dir() and entry.name[0] != "_")
    return sorted(
        f"{family.name}/{name.removesuffix('.py').replace('_', '-')}"
        for family in families
        for name in os.listdir(family.path)
        if name.endswith(".py") and name[0] != "_"
    )


@cache
def load(name: str) -> Rule:
    module = import_module(f"{__package__}.{name.replace('/', '.').replace('-', '_')}")
    found: Rule = module.check
    return found._replace(name=name, doc=(module.__doc__ or "").strip())


@cache
def family_test(family: str) -> Callable[[Snapshot, str], bool]:
    applies: Callable[[Snapshot, str], bool] = import_module(f"{__package__}.{family}").applies
    return applies


def team_rules(db: Snapshot) -> dict[str, Rule]:
    """One for each `[[fence]]` name."""
    if not db.settings.fences:
        return {}
    from mindlint.rules.fence._team import fence_rules

    return fence_rules(db.settings)
