"""Where a harness stops reading a file, by its table and by the project's own settings."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match
from mindlint.harnesses.table import Limit, Place
from mindlint.markdown.front_matter import entries
from mindlint.scope.harness_settings import values_of
from mindlint.scope.readers import is_replaced, places_in_force
from mindlint.system.paths import path_in, upward
from mindlint.text.source import lines_with_ends, utf8
from mindlint.text.words import nfc


class Cut(NamedTuple):
    line: int  # the first that is not read in full
    message: str
    spent_above: int = 0  # of a limit that it shares with the files above it
    is_knock_on: bool = False  # they used it all up


def cuts_of(db: Snapshot, file: File, match: Match[Place]) -> Iterator[Cut]:
    for limit in match.row.limits:
        given = values_of(db, limit.setting)
        amount = int(given[0]) if given and given[0].isdecimal() and len(given[0]) < 19 else limit.amount
        limit = limit._replace(amount=amount)
        if limit.of == "description":
            yield from _description_cut(file, match, limit)
        elif limit.of == "chain":
            yield from _chain_cut(db, file, match, limit)
        elif _may_exceed(file, limit) and (line := line_past(_sizes(file, limit), limit.amount)):
            yield Cut(1 if limit.past_it == "skipped" else line, _message(match, limit))


def line_past(sizes: Iterable[int], limit: float) -> int | None:
    """The first line at which these sizes add up to more than the limit."""
    total = 0
    for number, size in enumerate(sizes, 1):
        if (total := total + size) > limit:
            return number
    return None


def _may_exceed(file: File, limit: Limit) -> bool:
    return (file.source.line_count if limit.unit == "lines" else len(file.source.data) * 2) > limit.amount


def _message(match: Match[Place], limit: Limit) -> str:
    title, amount = match.harness.title, amount_in_words(limit)
    if limit.past_it == "skipped":
        return f"{title} skips the whole file, as it is over {amount}"
    if limit.past_it == "unstated":
        return f"this is past the {amount} that {title} allows"
    return f"{title} stops reading here, after {amount}"


def amount_in_words(limit: Limit) -> str:
    for size, name in ((2**20, "MiB"), (2**10, "KiB")):
        if limit.unit == "bytes" and limit.amount and limit.amount % size == 0:
            return f"{limit.amount // size} {name}"
    return f"{limit.amount:,} {limit.unit}"


def _sizes(file: File, limit: Limit) -> Iterator[int]:
    """What each line counts for."""
    skipped = 0 if limit.of == "file" else file.text.count("\n", 0, file.document.body_start)
    visible = file.document.visible if limit.of == "visible" and "<!--" in file.text else file.text
    for number, (line, seen) in enumerate(zip(lines_with_ends(file.text), lines_with_ends(visible), strict=True)):
        if number < skipped or (line.strip() and not seen.strip()):
            yield 0
        else:
            yield 1 if limit.unit == "lines" else len(utf8(nfc(line)) if limit.unit == "bytes" else nfc(line))


def _chain_cut(db: Snapshot, file: File, match: Match[Place], limit: Limit) -> Iterator[Cut]:
    """The bytes count as they are saved. A limit of none is how a project turns these files off."""
    places = [place for place in places_in_force(db, match.harness) if place.limits == match.row.limits]
    names = (
        path_in(folder, place.glob)
        for folder in upward(match.base)[1:]
        for place in places
        if not is_replaced(db, place, folder)
    )
    above = sum(len(other.source.data) for other in map(db.readable, names) if other)
    room = limit.amount - above
    if limit.amount and room < len(file.source.data):
        line = line_past((len(utf8(line)) + file.source.crlf for line in lines_with_ends(file.text)), room)
        shared = f", {above:,} bytes of them spent on the {match.row.glob} files above" if above else ""
        if line:
            yield Cut(line, _message(match, limit) + shared, above, is_knock_on=room < 0)


def _description_cut(file: File, match: Match[Place], limit: Limit) -> Iterator[Cut]:
    parts = [entry for key in ("description", "when_to_use") if (entry := entries(file).get(key))]
    length = sum(len(nfc(" ".join(entry.value.split()).lstrip("|>+- ").strip("\"'"))) for entry in parts)
    if parts and length > limit.amount:
        what = " and ".join(f"`{entry.key}`" for entry in parts)
        message = (
            f"{match.harness.title} shows the agent only the first {amount_in_words(limit)} of {what}, of {length:,}"
        )
        yield Cut(file.source.line_of(parts[-1].key_span.start), message)
