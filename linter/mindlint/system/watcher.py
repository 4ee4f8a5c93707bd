"""Hearing from the system that files have changed."""

import threading
from collections.abc import Iterable, Iterator

from mindlint.system.root import holds_everything, relative_to

_QUIET_MS = 30  # a burst of changes is over once it has paused for this long
_LONGEST_BURST_MS = 400
_WAKE_MS = 200


def outermost(places: Iterable[str]) -> list[str]:
    """These real paths, less those that are inside another."""
    found: list[str] = []
    for place in sorted(set(places)):
        if all(relative_to(outer, place) is None for outer in found):
            found.append(place)
    return found


def file_events(places: list[str], stop: threading.Event | None = None) -> Iterator[set[str]]:
    """The absolute paths that each burst of changes touched, in these folders or files.

    The first set comes at once, and says that watching has begun.
    Raises `OSError` where the system cannot watch, or allows no more watches.
    """
    try:
        import watchfiles
    except ImportError as error:  # its compiled part does not load on every system
        raise OSError(f"the file watcher did not load: {error}") from None

    bursts = watchfiles.watch(
        *outermost(places),
        watch_filter=None,
        debounce=_LONGEST_BURST_MS,
        step=_QUIET_MS,
        stop_event=stop,
        rust_timeout=_WAKE_MS,
        yield_on_timeout=True,
        force_polling=False,
        recursive=not any(map(holds_everything, places)),
        ignore_permission_denied=True,
    )
    for count, burst in enumerate(bursts):
        if burst or count == 0:
            yield {path for _, path in burst}
