"""A few words from the harnesses' tables, for the start-up paths, which can't afford to import the tables.

`make docs` writes the file from `harnesses.registry.index`.
"""

import os
from functools import cache


@cache
def harness_index() -> dict[str, list[str]]:
    import json

    with open(os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "harness-index.json"), "rb") as file:
        index: dict[str, list[str]] = json.load(file)
    return index


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(harness_index()[name])


def may_be_in_a_table(path: str) -> bool:
    """False for a path that no table has, in any letter case, and that lies in no table's folder."""
    return not _words("anchors").isdisjoint(path.lower().split("/"))


def may_import(path: str) -> bool:
    """False for a path from whose place no harness follows imports."""
    return not _words("importers").isdisjoint(path.lower().split("/"))
