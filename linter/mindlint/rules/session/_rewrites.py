"""Which changes to old blocks are allowed. The audit and the write hook both judge by this."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.rules import registry
from mindlint.rules.base import Finding
from mindlint.sessions.mind import Mind, MindBlock, mind_of
from mindlint.text.source import Source

# Not these: a size or a count names a block without finding fault with it.
_NO_EXCUSE = ("session/immutable", "session/mind-size", "session/block-count", "session/budget", "session/carry")
Key = tuple[int | None, int]


class Old(NamedTuple):
    """A block as it must stay."""

    file: File
    block: MindBlock
    origin: str  # where that version is from, in words

    @property
    def words(self) -> str:
        return mind_of(self.file).words(self.block.span)


def by_key(mind: Mind) -> dict[Key, MindBlock]:
    """The number, and how many older blocks have it too."""
    blocks: dict[Key, MindBlock] = {}
    repeats: dict[int | None, int] = {}
    for block in reversed(mind.blocks):
        repeats[block.number] = repeats.get(block.number, -1) + 1
        blocks[block.number, repeats[block.number]] = block
    return blocks


def below_the_top(file: File, origin: str) -> dict[Key, Old]:
    mind = mind_of(file)
    return {key: Old(file, block, origin) for key, block in by_key(mind).items() if block is not mind.blocks[0]}


def is_allowed(db: Snapshot, old: Old, mind: Mind, new: MindBlock | None, may_compact: Callable[[Old], bool]) -> bool:
    vocabulary = db.settings.vocabulary
    if new:
        if (words := mind.words(new.span)) == old.words or _is_masked(old.words, vocabulary.split_at_masks(words)):
            return True
        same_heading = mind.words(new.heading) == mind_of(old.file).words(old.block.heading)
        if same_heading and mind.is_middle(new) and mind.is_compacted(new, vocabulary):
            return may_compact(old)
    body = mind_of(old.file).words(old.block.body)
    if any(name == "session/block-number" for name, _ in _faults(db, old.file)) and any(
        mind.words(block.body) == body for block in mind.blocks
    ):
        return True  # one wrong number may take new ones for its neighbours too
    # Mending keeps the block, unless its number or its place is what is wrong.
    faults = {name for name, start in _faults(db, old.file) if old.block.span.start <= start < old.block.span.end}
    return bool(faults if new else faults & {"session/block-number", "text/conflict-marker"})


def _is_masked(old: str, pieces: list[str]) -> bool:
    if len(pieces) < 2 or not old.startswith(pieces[0]):
        return False
    position = len(pieces[0])
    for piece in pieces[1:-1]:
        if (found := old.find(piece, position)) < 0:
            return False
        position = found + len(piece)
    return old[position:].endswith(pieces[-1])


@query
def _faults(db: Snapshot, file: File) -> list[tuple[str, int]]:
    """The rule and the offset of each finding that this version had."""
    view = db.overlaid({file.path: file.source})
    names = [name for name in registry.rule_names() if name.startswith(("fence/", "secret/", "text/", "session/"))]
    rules = [
        *(registry.load(name) for name in names if name not in _NO_EXCUSE),
        *registry.team_rules(db).values(),
    ]
    results = ((rule.name, result) for rule in rules if rule.run for result in rule.run(file, view))
    return [(name, result.span.start) for name, result in results if isinstance(result, Finding)]


def version_of(db: Snapshot, path: str, text: str) -> File:
    return db.overlaid({path: Source.of(text)}).file(path)


def rewrites(db: Snapshot, olds: dict[Key, Old], file: File, may_compact: Callable[[Old], bool]) -> Iterator[Finding]:
    mind = mind_of(file)
    now = by_key(mind)
    for key, old in olds.items():
        if not is_allowed(db, old, mind, new := now.get(key), may_compact):
            title = old.block.title
            above = [block for block in mind.blocks if (block.number or 0) > (old.block.number or 0)]
            span = new.name if new else above[-1].name if above else file.source.line_span(1)
            message = f"{title} differs from {old.origin}" if new else f"{title} is gone; it is in {old.origin}"
            yield Finding(
                span, message, "old blocks never change: restore it, and put the news in the top block", key=title
            )
