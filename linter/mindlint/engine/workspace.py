"""The live workspace: a project that stays loaded while its files change. The server and `check --watch` share it."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress

from mindlint.config.places import CONFIG_NAMES
from mindlint.config.settings import Settings
from mindlint.db.config_file import read_settings, settings_from
from mindlint.db.redaction import redacted
from mindlint.db.sharing import SharedAnswers
from mindlint.db.snapshot import Snapshot
from mindlint.db.store import Store
from mindlint.engine import results
from mindlint.engine.baseline import read_baseline, subtract
from mindlint.engine.diagnostic import Diagnostic, Entry, Excerpt, Range
from mindlint.engine.job import Job
from mindlint.engine.opening import prepared, scope_question
from mindlint.engine.selection import Selection
from mindlint.errors import LimitError, StateError
from mindlint.scope.files import checked_files, is_checked
from mindlint.scope.session_layout import session_of
from mindlint.system.disk import Disk
from mindlint.system.root import config_in
from mindlint.text.source import Source, with_lf

Buffers = Mapping[str, str]  # an editor's text for each open file, by path
_END_OF_LINE = 10_000


class Workspace:
    """The disk and git at one moment. After a change, make a new one from it: all results that still hold carry over.

    Making one runs git. A broken config or baseline becomes `fault`, and the last good one stays in force.
    """

    def __init__(self, job: Job, buffers: Buffers | None = None, previous: "Workspace | None" = None) -> None:
        self.job = job
        self.fault: StateError | None = None
        self.can_check = True  # false while there has never been a good config and baseline
        self._disk = Disk(job.root, watching=True)
        self._store: Store = previous._store if previous else Store(job.root if job.cached else None)
        for name in CONFIG_NAMES:
            self._disk.watch(name)
        self.known: Counter[Entry] = Counter()
        try:
            self.saved, self.selection = self._opened(self._settings(buffers or {}), previous)
            self.known = read_baseline(self.saved) if job.baseline else self.known
        except StateError as fault:
            self.fault, self.can_check = fault, previous is not None and previous.can_check
            self.saved, self.selection = self._opened(previous.saved.settings if previous else Settings(), previous)
            self.known = previous.known if previous else self.known
        self._selections: dict[tuple[str, ...], Selection] = {(): self.selection}  # by the rules left out
        self.saved.history.warm_up()
        self.listed = frozenset(self.saved.tree.files)
        self._latest: tuple[Buffers, Snapshot, SharedAnswers] = {}, self.saved, SharedAnswers()

    def _settings(self, buffers: Buffers) -> Settings:
        name = None if self.job.config else config_in(self.job.root)
        if name and name in buffers:
            return settings_from(name, Source.of(buffers[name]))
        return read_settings(self._disk, self.job.config)

    def _opened(self, settings: Settings, previous: "Workspace | None") -> tuple[Snapshot, Selection]:
        db = Snapshot(self._disk, settings, self._store)
        if previous:
            db.history.start_from(previous.saved.history)
            if (settings.path, settings.text) == (previous.saved.settings.path, previous.saved.settings.text):
                db.kept = previous.saved.kept
        return prepared(db, self.job)

    def view(
        self, buffers: Buffers, *, waits_for_git: bool = True, give_way: Callable[[], object] | None = None
    ) -> Snapshot:
        """The project with the buffers over it, for one thread's use. A buffer that has no file on disk is left out."""
        old_buffers, latest, shared = self._latest
        if buffers != old_buffers:
            unchanged = {path for path in latest.overlay if buffers.get(path) == old_buffers[path]}
            overlay = {
                path: latest.overlay[path] if path in unchanged else self._source(path, text)
                for path, text in buffers.items()
                if self.saved.tree.file_at(path)
            }
            latest = latest.with_overlay(overlay)
            shared = shared if shared.open_paths == overlay.keys() else SharedAnswers(frozenset(overlay))
            self._latest = dict(buffers), latest, shared
        return latest.fresh_view(shared, waits_for_git=waits_for_git, give_way=give_way)

    def _source(self, path: str, text: str) -> Source:
        saved = self.saved.readable(path)
        return saved.source.retyped(text) if saved else Source.of(text)

    def is_saved(self, path: str, text: str) -> bool:
        """Whether the disk has this text for the file."""
        saved = self.saved.readable(path)
        return saved is not None and saved.text == with_lf(text.removeprefix("\ufeff"))

    def scope(self, view: Snapshot) -> list[str]:
        """The files that `mindlint check` covers."""
        if not self.can_check:
            return []
        question = scope_question(self.job, has_targets=False)
        return results.keeping_its_reads(view, question, lambda: checked_files(view, self.job.everything))

    def covers(self, view: Snapshot, path: str) -> bool:
        """Whether one file is in scope, or will be once it is saved. It seldom has to list the others."""
        with suppress(LimitError, OSError):
            if view.is_named(path):
                return True
            if not is_checked(view, path, everything=self.job.everything):
                return False
            if path in view.tree.unsaved:
                return view.tree.would_list(path) or session_of(view, path) is not None
            return path in self.listed or path in self.scope(view)
        return False

    def diagnostics(self, view: Snapshot, path: str, without: tuple[str, ...] = ()) -> list[Diagnostic]:
        """Those of a file in scope, less the baseline. The rules run only if something that they read has changed."""
        if self.fault and path == self.fault.path:
            return [_diagnostic_of(self.fault)]
        if not self.can_check or not self.covers(view, path):
            return []
        if without not in self._selections:
            self._selections[without] = self.selection.without(*without)
        return subtract(results.result_of(view, self._selections[without], path).diagnostics, self.known)

    def save(self, view: Snapshot, paths: list[str]) -> None:
        """Stores the results, so that the next start and the next `mindlint check` need not work them out."""
        if not self.fault:
            results.save(view, [path for path in paths if path in self._disk.stamps], len(paths))

    def close(self) -> None:
        self.saved.close()


def _diagnostic_of(fault: StateError) -> Diagnostic:
    place = Range(fault.line, 1, fault.line, _END_OF_LINE)
    return Diagnostic(
        fault.path, place, "config", "error", redacted(fault.cause), None, (), None, (), Excerpt("", "", ""), "", ""
    )
