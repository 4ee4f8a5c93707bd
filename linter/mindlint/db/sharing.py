"""Carrying answers from one keystroke to the next, where they owe nothing to what is being typed."""

from collections.abc import Callable, Hashable
from typing import Any

from mindlint import limits
from mindlint.db.trace import Trace

_PLAIN = frozenset([str, int, bool, type(None), Trace])


class SharedAnswers:
    """What holds in every view of one moment that has the same files open, whatever their text."""

    def __init__(self, open_paths: frozenset[str] = frozenset()) -> None:
        self.open_paths = open_paths
        self.answers: dict[Hashable, Any] = {}


class ViewMemo(dict[Hashable, Any]):
    """One view's memo. An answer that owes nothing to what is that view's own goes to the shared ones.

    Work is known to begin at a `get` that finds nothing, and to end where its answer is set.
    """

    def __init__(
        self, shared: SharedAnswers, is_unsure: Callable[[], bool], give_way: Callable[[], object] | None
    ) -> None:
        self._shared, self._is_unsure, self._give_way = shared.answers, is_unsure, give_way
        self._own_uses = 0
        self._uses_at_start: dict[Hashable, int] = {}

    def note_own(self) -> None:
        """Keeps all the work in progress to this view."""
        self._own_uses += 1

    def get(self, key: Hashable, _default: Any = None) -> Any:
        if (known := self._shared.get(key)) is not None:
            return known
        if (known := super().get(key)) is not None:
            self._own_uses += 1
        else:
            self._uses_at_start.setdefault(key, self._own_uses)
            if self._give_way:
                self._give_way()
        return known

    def __setitem__(self, key: Hashable, value: Any) -> None:
        if self._uses_at_start.pop(key, None) != self._own_uses or self._is_unsure() or not _is_plain(key):
            self._own_uses += 1
            super().__setitem__(key, value)
            return
        if len(self._shared) >= limits.ENTRIES_IN_MEMORY:
            self._shared.clear()
        self._shared[key] = value


def _is_plain(key: Hashable) -> bool:
    """A key that holds a `File` might hold one version of a buffer, which would then never be freed."""
    return type(key) in _PLAIN or (isinstance(key, tuple) and all(map(_is_plain, key)))
