"""What git's history says: what was deleted or moved, when a line was written, and where a line went."""

import copy
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

from mindlint.db.line_tracking import Versions, stripped_lines
from mindlint.system.cache import Cache, digest
from mindlint.system.git import Git, GitError
from mindlint.system.git_log import FileChange, Log
from mindlint.text.source import Source
from mindlint.text.words import nfc

T = TypeVar("T")
UNCOMMITTED = "uncommitted"
_VERSIONS_KEPT = 256


class _Shared:
    """What git has said so far, shared by every view of one checkout."""

    def __init__(self, git: Git) -> None:
        self.git = git
        self.failure: str | None = None
        self.deletions: dict[str, str] = {}
        self.memo: dict[Any, Any] = {}
        self.text = lru_cache(_VERSIONS_KEPT)(self._text)
        self.object_id = lru_cache(4096)(git.object_id)
        self.digest: Callable[[Source], str] = lru_cache(64)(lambda source: digest(source.data))
        self.lines = lru_cache(64)(stripped_lines)

    def _text(self, blob: str | None) -> str | None:
        """In NFC. None where git has no such blob."""
        data = self.git.blob(blob) if blob else None
        return None if data is None else nfc(Source(data).text)


def _occurrences(text: str, needle: str) -> int:
    """A needle between line ends is a whole line, which may also be the first or the last."""
    at_the_edges = text.startswith(needle[1:]) + text.endswith(needle[:-1]) + (text == needle[1:-1])
    return text.count(needle) + (at_the_edges if needle.startswith("\n") else 0)


class History:
    """Answers that hold for as long as `HEAD` does are kept in the cache. Where git fails, it knows nothing."""

    def __init__(self, git: Git, cache: Cache) -> None:
        self._git, self._cache, self._shared = git, cache, _Shared(git)
        self._waits = True
        self.guessed = False

    def warm_up(self, previous: "History | None") -> None:
        """Asks what even a view that doesn't wait must know. The log is kept for as long as `HEAD` stays."""
        state = self.head, self.unavailable
        if previous and state == (previous.head, previous.unavailable):
            self._shared.memo |= {key: log for key, log in list(previous._shared.memo.items()) if key[0] == "log"}

    def without_waiting(self) -> "History":
        """A view that never runs git. It knows what has been asked before, and notes when that was not enough."""
        view = copy.copy(self)
        view._waits, view.guessed = False, False
        return view

    @property
    def failure(self) -> str | None:
        return self._shared.failure

    def note_failure(self, failure: str | None) -> None:
        """From a worker process."""
        self._shared.failure = self._shared.failure or failure

    def _once(self, key: tuple[str, ...], ask: Callable[[], T], unknown: T, store: dict[Any, Any] | None = None) -> T:
        memo, name = (self._shared.memo, key) if store is None else (store, digest("\0".join(key)))
        if name not in memo:
            if not self._waits or self._shared.failure:
                self.guessed = not self._shared.failure
                return unknown
            try:
                memo[name] = ask()
            except GitError as error:
                self._shared.failure = str(error)
                return unknown
        answer: T = memo[name]
        return answer

    def _cached(self, key: tuple[str, ...], ask: Callable[[], T], unknown: T) -> T:
        return unknown if self.unavailable else self._once(key, ask, unknown, self._cache.answers(self.head or ""))

    @cached_property
    def head(self) -> str | None:
        try:
            return self._git.repository().head
        except GitError:
            return None

    @cached_property
    def unavailable(self) -> str | None:
        """Why there is no whole history to ask."""
        try:
            repository = self._git.repository()
            if not repository.head:
                return "there are no commits yet"
            if repository.shallow:
                return "this is a shallow clone (`git fetch --unshallow` brings the history)"
            return "this is a partial clone, which lacks old files" if self._git.is_partial() else None
        except GitError as error:
            return str(error)

    def _log(self, *paths: str) -> Log:
        key = ("log", *paths)
        if key not in self._shared.memo:
            self._shared.memo[key] = self._shared.memo.get(("log",)) or Log(self._git, *paths)
        log: Log = self._shared.memo[key]
        return log

    def deletions(self) -> dict[str, str]:
        """For each file and folder that git has held: the commit that last deleted it, or else `UNCOMMITTED`."""

        def ask() -> dict[str, str]:
            held = dict.fromkeys(map(nfc, self._git.names("ls-tree", "-r", "-z", "--name-only", "HEAD")), UNCOMMITTED)
            found: dict[str, str] = {}
            for path, commit in (*held.items(), *self._log().deleted.items()):
                while path and path not in found:
                    found[path] = commit if commit == UNCOMMITTED else commit[:12]
                    path = path.rpartition("/")[0]
            return found

        if not self._shared.deletions:  # asked for every path, so it is kept at hand
            self._shared.deletions = self._cached(("deletions",), ask, self._shared.deletions)
        return self._shared.deletions

    def existed(self, commit: str, path: str) -> bool:
        return self._cached(("existed", commit, path), lambda: self._holds(commit, path), False)

    def _holds(self, commit: str, path: str) -> bool:
        return self._shared.object_id(self._git.at(commit, path)) is not None

    def renames(self, commit: str) -> dict[str, str]:
        """Old path to new, in one commit, or in the index for `UNCOMMITTED`."""

        def ask() -> dict[str, str]:
            full_id = None if commit == UNCOMMITTED else self._log().adding.get(commit[:12])
            try:
                renames = self._git.renames(full_id) if full_id or commit == UNCOMMITTED else {}
            except GitError:
                return {}  # comparing contents needs every blob, and a copy may lack one
            return {nfc(old): nfc(new) for old, new in renames.items()}

        return (self._once if commit == UNCOMMITTED else self._cached)(("renames", commit[:12]), ask, {})

    def line_commit(self, path: str, line: str) -> str | None:
        """The commit that wrote this line of a markdown file, or `UNCOMMITTED`. None if no plain commit did."""

        def ask() -> str | None:
            if not _occurrences(self._text_at("HEAD", path) or "", f"\n{nfc(line)}\n"):
                return UNCOMMITTED
            return next(self._commits_adding(path, f"\n{nfc(line)}\n"), None)

        unknown: str | None = UNCOMMITTED
        return self._cached(("line", path, line), ask, unknown)

    def named_while_present(self, path: str, written: str, target: str) -> bool:
        """Whether a commit that put `written` into the file held the target."""

        def ask() -> bool:
            return any(self._holds(commit, target) for commit in self._commits_adding(path, nfc(written)))

        return self._cached(("named", path, written, target), ask, False)

    def _commits_adding(self, path: str, needle: str) -> Iterator[str]:
        """The newest first, through the file's earlier names."""

        @cache  # one change's old version is the next one's new
        def count(blob: str | None) -> int:
            return _occurrences(self._shared.text(blob) or "", needle)

        pending = self._log().changes.get(nfc(path), [])[::-1]
        while pending:
            change = pending.pop()
            old_blob = change.old_blob
            if not old_blob and (earlier := self._before_rename(nfc(path), change)):
                path, changes = earlier
                old_blob, pending = changes[0].old_blob, changes[:0:-1]
            if count(change.new_blob) > count(old_blob):
                yield change.commit

    def _before_rename(self, path: str, added: FileChange) -> tuple[str, list[FileChange]] | None:
        """The file's old name, with its changes from the rename back."""
        if added.commit not in self._log().deleting_markdown:
            return None
        old_path = next((old for old, new in self.renames(added.commit).items() if new == path), "")
        changes = [change for change in self._log().changes.get(old_path, ()) if change.age >= added.age]
        return (old_path, changes) if changes else None

    def follow(self, commit: str, old_path: str, now: Source, first: int, last: int) -> list[int] | None:
        """Where these lines of that version are in `now`: an empty list if gone, None if they never were there."""

        def ask() -> list[int] | None:
            old = self._text_at(commit, old_path)
            if old is None or not 0 < first <= last <= old.count("\n") + (not old.endswith("\n")):
                return None
            if old == now.text:
                return [first, last]
            return list(Versions(self._shared.lines(old), self._shared.lines(now.text)).follow_range(first, last) or ())

        return self._cached(("follow", commit, old_path, self._shared.digest(now), f"{first}-{last}"), ask, None)

    def line_count_at(self, commit: str, path: str) -> int | None:
        def ask() -> int | None:
            text = self._text_at(commit, path)
            return None if text is None else Source.of(text).line_count

        return self._cached(("lines", commit, path), ask, None)

    def _text_at(self, commit: str, path: str) -> str | None:
        return self._shared.text(self._shared.object_id(self._git.at(commit, path)))

    def committed_text(self, path: str) -> str | None:
        """The file in `HEAD`, which a shallow clone has too."""
        return self._once(("committed", path), lambda: self._text_at("HEAD", path), None) if self.head else None

    def head_holds(self, path: str, passage: str) -> bool:
        return nfc(passage) in (self.committed_text(path) or "")

    def changes(self, path: str, within: str) -> list[FileChange]:
        """The commits that changed a markdown file, the oldest first. One log serves all files `within` a folder."""
        if self.unavailable:
            return []
        log = self._once(("log", within), lambda: self._log(within), None)
        return log.changes.get(nfc(path), [])[::-1] if log else []

    def version(self, blob: str | None) -> str | None:
        return self._once(("version", blob or ""), lambda: self._shared.text(blob), None)
