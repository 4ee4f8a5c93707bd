"""`mindlint check`."""

import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing

from mindlint.commands.locating import choose_root, targets, within
from mindlint.config.places import BASELINE
from mindlint.db.redaction import redacted
from mindlint.db.snapshot import Snapshot
from mindlint.engine.baseline import Entry, merged_entries, read_baseline, render_baseline, subtract
from mindlint.engine.diagnostic import Report
from mindlint.engine.results import keeping_its_reads, kept_result, save
from mindlint.engine.run import Job, report_of
from mindlint.engine.selection import Selection
from mindlint.engine.workers import lint_shared
from mindlint.errors import StateError, UsageError
from mindlint.output.formats import print_report
from mindlint.output.summary import skipped_lines
from mindlint.output.terminal import ProgressBar, escaped
from mindlint.text.source import Source
from mindlint.text.words import nfc, plural


def run(options: Namespace) -> int:
    _check_usage(options)
    root = choose_root(options, filter(None, [options.stdin_filename, *options.paths]))
    job = Job(root, options.config, not options.no_cache, select=tuple(options.select), ignore=tuple(options.ignore))
    db, selection = job.open()
    with closing(db):
        if options.stdin_filename:
            path = within(root, options.stdin_filename)
            if db.tree.is_folder(path):
                raise UsageError(f"--stdin-filename: {options.stdin_filename} is a folder")
            path = db.tree.file_at(path) or path
            db = db.overlaid({path: Source.from_stream(sys.stdin.buffer)})
            paths, named = [path], frozenset([path])
        else:
            paths, named = keeping_its_reads(
                db,
                ("scope", options.all, *options.paths[:1]),
                lambda: targets(db, options.paths, everything=options.all),
            )
        return _Run(options, job._replace(named=named), db.naming(named), selection, paths).finish()


def _check_usage(options: Namespace) -> None:
    if options.stdin_filename and (options.write_baseline or (options.fix and not options.diff)):
        raise UsageError("there is no file to write for stdin; --diff shows its fixes")
    if options.stdin_filename and options.paths not in ([], ["-"]):
        raise UsageError("give either paths or --stdin-filename")
    if options.paths == ["-"] and not options.stdin_filename:
        raise UsageError("to check stdin, name its file with --stdin-filename")
    if options.statistics and options.format not in ("text", "concise", "json"):
        raise UsageError(f"--statistics has no {options.format} form")


class _Run:
    def __init__(self, options: Namespace, job: Job, db: Snapshot, selection: Selection, paths: list[str]) -> None:
        self.options, self.job, self.db, self.selection, self.paths = options, job, db, selection, paths
        self.known: Counter[Entry] = read_baseline(db)

    def finish(self) -> int:
        options = self.options
        report = self._lint()
        if options.diff:
            return self._show_diff(report)
        unwritten = False
        if options.fix and (fixed := self._fixed(report)):
            unwritten = self._write(fixed)
            self.db.close()
            self.db, self.selection = self.job.open()
            report = self._lint()
            self.db.close()
        if options.write_baseline:
            return self._write_baseline(report)
        report = self._new(report)
        if options.statistics:
            from mindlint.output import statistics

            print(statistics.render(report, as_json=options.format == "json"))
        else:
            print_report(report, options.format, self.db)
        return 3 if unwritten else report.exit_code(strict=options.strict)

    def _lint(self) -> Report:
        db = self.db
        kept = {path: kept_result(db, self.selection, path) for path in self.paths}
        stale = [path for path, result in kept.items() if not result]
        with closing(ProgressBar(len(stale))) as bar:
            fresh = lint_shared(self.job, db, self.selection, stale, bar.advance)
        save(db, stale, len(self.paths))
        return report_of(db, [*filter(None, kept.values()), *fresh])

    def _new(self, report: Report) -> Report:
        new = subtract(report.diagnostics, self.known) if self.known else report.diagnostics
        return report._replace(diagnostics=new, baselined=len(report.diagnostics) - len(new))

    def _fixed(self, report: Report) -> dict[str, Source]:
        from mindlint.engine.fixing import fixed_source

        unsafe = self.options.unsafe_fixes
        fixable = {d.path for d in self._new(report).diagnostics if d.fix and (d.fix.safe or unsafe)}
        paths = (path for path in self.paths if redacted(path) in fixable)
        fixed = {path: fixed_source(self.db, self.selection, path, self.known, unsafe=unsafe) for path in paths}
        return {path: source for path, source in fixed.items() if source.data != self.db.file(path).source.data}

    def _write(self, fixed: dict[str, Source]) -> bool:
        """Whether any file could not be written. The others still are."""
        from mindlint.system.writing import write

        failures = 0
        for path, source in fixed.items():
            try:
                write(self.db.root, path, source.data, expected=self.db.file(path).source.data)
            except StateError as error:
                failures += 1
                print(f"mindlint: {escaped(redacted(str(error)))}", file=sys.stderr)
        print(f"Fixed {plural(len(fixed) - failures, 'file')}.", file=sys.stderr)
        return bool(failures)

    def _show_diff(self, report: Report) -> int:
        from mindlint.output.diff import diff_lines

        fixed = self._fixed(report)
        after = self.db.overlaid(fixed)
        for path in fixed:
            print("\n".join(diff_lines(self.db.file(path), after.file(path))))
        print(f"The fixes would change {plural(len(fixed), 'file')}.", file=sys.stderr)
        return int(bool(fixed)) or self._new(report).exit_code(strict=self.options.strict)

    def _write_baseline(self, report: Report) -> int:
        from mindlint.system.writing import write

        checked = {nfc(redacted(path)) for path in self.paths}
        lacked_history = {rule for rules in report.skipped.values() for rule in rules}

        def was_not_looked_at(path: str, rule: str) -> bool:
            ran = path in checked and rule in self.selection.names and rule not in lacked_history
            return not ran and self.db.tree.exists(path) and not self.db.settings.exclude.match(path)

        entries = merged_entries(report.diagnostics, self.known, was_not_looked_at)
        write(self.db.root, BASELINE, render_baseline(entries))
        print(f"Wrote {BASELINE} with {plural(len(entries), 'finding')}.", *skipped_lines(report), sep="\n")
        if secrets := sum(rule.startswith("secret/") for _, rule, _ in entries):
            print(f"It accepts {plural(secrets, 'secret')}. Revoke each: the baseline only silences them.")
        return 0
