"""What one run of `check` is asked to do."""

from typing import NamedTuple


class Target(NamedTuple):
    written: str  # as the user gave it
    path: str  # from the root


class Job(NamedTuple):
    """With the disk and git, this fixes the report."""

    root: str
    config: str | None = None
    cached: bool = True
    targets: tuple[Target, ...] = ()  # none for the whole project
    everything: bool = False  # all markdown, not only agent files
    exclude: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    doubts: bool = False  # on all lines
    since: str | None = None
    baseline: bool = True
