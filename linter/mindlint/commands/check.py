"""`mindlint check`."""

import os
from argparse import Namespace
from contextlib import redirect_stdout

from mindlint.commands.roots import choose_root, within
from mindlint.engine.checking import report_for
from mindlint.engine.diagnostic import Report
from mindlint.engine.job import Job, Target
from mindlint.errors import StateError, UsageError, cause_of
from mindlint.output.formats import print_report


def run(options: Namespace) -> int:
    _check_usage(options)
    job = job_of(options)
    if options.watch:
        from mindlint.commands.watch import watch

        return watch(job, options, show)
    if options.diff or options.fix or options.write_baseline or options.stdin_filename:
        from mindlint.commands.check_steps import run_in_steps

        code = run_in_steps(job, options, show)
    else:
        code = show(report_for(job), options)
    return 0 if code == 1 and options.exit_zero else code


def job_of(options: Namespace) -> Job:
    given = [options.stdin_filename] if options.stdin_filename else options.paths
    root = choose_root(options, given)
    return Job(
        root,
        options.config and os.path.abspath(options.config),
        cached=not options.no_cache,
        targets=tuple(Target(written, within(root, written)) for written in given),
        everything=options.all,
        exclude=tuple(options.exclude),
        select=tuple(options.select),
        ignore=tuple(options.ignore),
        doubts=options.doubts,
        since=options.since,
        baseline=not options.no_baseline,
    )


def _check_usage(options: Namespace) -> None:
    if options.stdin_filename and (options.write_baseline or (options.fix and not options.diff)):
        raise UsageError("there is no file to write for stdin; --diff shows its fixes")
    if options.stdin_filename and options.paths not in ([], ["-"]):
        raise UsageError("give either paths or --stdin-filename")
    if options.paths == ["-"] and not options.stdin_filename:
        raise UsageError("to check stdin, name its file with --stdin-filename")
    if options.statistics and options.format not in ("text", "concise", "json"):
        raise UsageError(f"--statistics has no {options.format} form")
    if options.write_baseline and options.since is not None:
        raise UsageError("a baseline holds all of today's findings, so --write-baseline takes no --since")
    if options.output_file and (options.write_baseline or options.diff):
        raise UsageError("--output-file is for a report, which --diff and --write-baseline don't make")


def show(report: Report, options: Namespace) -> int:
    """Prints the report, and gives the exit code."""
    if options.output_file:
        _write_report(report, options)
    _print(report, "text" if options.output_file else options.format, statistics=options.statistics)
    return report.exit_code(strict=options.strict)


def _write_report(report: Report, options: Namespace) -> None:
    try:
        os.makedirs(os.path.dirname(options.output_file) or ".", exist_ok=True)
        with open(options.output_file, "w", encoding="utf-8", errors="backslashreplace") as file, redirect_stdout(file):
            _print(report, options.format, statistics=options.statistics)
    except OSError as error:
        raise StateError(options.output_file, f"cannot write the report: {cause_of(error)}") from None


def _print(report: Report, name: str, *, statistics: bool) -> None:
    if statistics:
        from mindlint.output.statistics import render

        print(render(report, as_json=name == "json"))
    else:
        print_report(report, name)
