"""Whose project an agent file speaks of."""

from enum import StrEnum

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.scope.files import packs_holding, role_of
from mindlint.scope.imports import imported_from
from mindlint.scope.readers import is_named_in_settings, readers_of
from mindlint.scope.roles import CONTRACT, Role
from mindlint.scope.symlinks import spellings
from mindlint.scope.weight import why_unloaded


class Audience(StrEnum):
    OWN = "own"  # the project's `CLAUDE.md`, `AGENTS.md` and rules, and what they import
    HOME = "home"  # the other agent files in its root dot folders, its memory and its packs
    SHIPPED = "shipped"  # the rest, which may well speak of somebody else's project


@query
def audience_of(db: Snapshot, path: str) -> Audience:
    role = role_of(db, path)
    if role not in (Role.INSTRUCTION, Role.MEMORY) or why_unloaded(db, path):
        return Audience.SHIPPED
    loads_by_itself = any(match.row.loads_by_itself for match in readers_of(db, path))
    if loads_by_itself or imported_from(db, path) or is_named_in_settings(db, path):
        return Audience.OWN
    in_root_dot_folder = any(name.startswith(".") for name in spellings(db, path))
    is_home = in_root_dot_folder or role == Role.MEMORY or path == CONTRACT or packs_holding(db, path)
    return Audience.HOME if is_home else Audience.SHIPPED
