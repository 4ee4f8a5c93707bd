"""`mindlint check --watch`."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing

from mindlint.commands.complaining import say_trouble
from mindlint.engine.diagnostic import Report
from mindlint.engine.job import Job
from mindlint.engine.outdating import git_folder, is_outdated
from mindlint.engine.run import Run
from mindlint.engine.workspace import Workspace
from mindlint.errors import StateError, UsageError
from mindlint.output.terminal import Palette
from mindlint.system.watcher import file_events

_FOR_ONE_RUN = ("fix", "diff", "write_baseline", "stdin_filename")
_CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H"


def watch(job: Job, options: Namespace, show: Callable[[Report, Namespace], int]) -> int:
    """Prints the report, and again whenever it changes, until it is interrupted."""
    for name in _FOR_ONE_RUN:
        if getattr(options, name):
            raise UsageError(f"--watch cannot be used with --{name.replace('_', '-')}")
    shown = None
    for workspace in _workspaces(job):
        report, trouble = _check(workspace, is_first=shown is None)
        if shown != (report, trouble):
            shown = report, trouble
            if Palette().enabled:
                print(_CLEAR_SCREEN, end="")
            if report:
                show(report, options)
            sys.stdout.flush()
            if trouble:
                say_trouble(trouble)
            print(f"[{time.strftime('%H:%M:%S')}] Watching for changes. Ctrl+C ends it.", file=sys.stderr, flush=True)
    return 0


def _workspaces(job: Job) -> Iterator[Workspace]:
    """The project once watching has begun, and again after each change that matters."""
    with closing(Workspace(job)) as workspace:
        watched = [job.root, git_folder(workspace), job.config and os.path.realpath(job.config)]
    for count, places in enumerate(file_events([place for place in watched if place])):
        if count == 0 or is_outdated(workspace, places):
            with closing(Workspace(job, previous=workspace)) as workspace:
                yield workspace


def _check(workspace: Workspace, *, is_first: bool) -> tuple[Report | None, str | None]:
    """The report, and what is wrong with the config, the baseline or the command line."""
    trouble = str(workspace.fault) if workspace.fault else None
    if not workspace.can_check:
        return None, trouble
    try:
        run = Run(workspace.job, opened=(workspace.saved, workspace.selection))
        return run.finish() if is_first else run.report, trouble
    except (UsageError, StateError) as error:
        if is_first:
            raise
        return None, str(error)  # a file that was named may be back in a moment
