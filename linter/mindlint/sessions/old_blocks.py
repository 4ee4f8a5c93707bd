"""Which changes to the blocks below the top are allowed. The audit and the write hook both judge by this."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import session
from mindlint.sessions.masking import is_same_but_masked
from mindlint.sessions.mind import MindBlock, mind_of
from mindlint.sessions.versions import blobs_to_honour, version
from mindlint.text.digest import digest
from mindlint.text.span import Span

BlockKey = tuple[int | None, int]  # the number, and how many older blocks have it too


class OldBlock(NamedTuple):
    """A block as it must stay."""

    file: File
    key: BlockKey
    origin: str  # where that version is from, in words

    @property
    def block(self) -> MindBlock:
        return _by_key(self.file)[self.key]

    @property
    def words(self) -> str:
        return mind_of(self.file).words(self.block.span)


class Rewrite(NamedTuple):
    old: OldBlock
    span: Span  # in the new file: the block's name, or that of the block above where it was
    is_gone: bool


@query
def _by_key(file: File) -> dict[BlockKey, MindBlock]:
    blocks: dict[BlockKey, MindBlock] = {}
    repeats: dict[int | None, int] = {}
    for block in reversed(mind_of(file).blocks):
        repeats[block.number] = repeats.get(block.number, -1) + 1
        blocks[block.number, repeats[block.number]] = block
    return blocks


def _words_at(file: File, key: BlockKey) -> str | None:
    block = _by_key(file).get(key)
    return mind_of(file).words(block.span) if block else None


def below_the_top(file: File, origin: str) -> list[OldBlock]:
    return [OldBlock(file, key, origin) for key in list(_by_key(file))[:-1]]


def changed_since_commits(db: Snapshot, number: str, file: File) -> Iterator[OldBlock]:
    """The blocks that differ from how they were first committed below the top, but for the allowed changes since."""
    for key, (blob, origin, words_digest) in _pinned(db, number).items():
        if digest(_words_at(file, key) or "") != words_digest:
            yield OldBlock(version(db, file.path, blob), key, origin)


@kept
def _pinned(db: Snapshot, number: str) -> dict[BlockKey, tuple[str, str, str]]:
    """For each old block: the blob that has it as it must stay, that version's origin, and a digest of its words."""
    found = session(db, number)
    pinned: dict[BlockKey, tuple[OldBlock, str, str]] = {}
    for blob, origin in blobs_to_honour(db, found, found.mind_path):
        file = version(db, found.mind_path, blob)
        for key, (old, _, words) in list(pinned.items()):
            if _words_at(file, key) != words and _is_allowed(db, old, file):
                del pinned[key]
        pinned |= {old.key: (old, blob, old.words) for old in below_the_top(file, origin) if old.key not in pinned}
    return {key: (blob, old.origin, digest(words)) for key, (old, blob, words) in pinned.items()}


def rewrites(db: Snapshot, olds: Iterable[OldBlock], file: File) -> Iterator[Rewrite]:
    """The old blocks that the file has changed or dropped, other than by masking, mending or compacting."""
    for old in olds:
        if _is_allowed(db, old, file):
            continue
        if new := _by_key(file).get(old.key):
            yield Rewrite(old, new.name, is_gone=False)
        else:
            above = [block for block in mind_of(file).blocks if (block.number or 0) > (old.block.number or 0)]
            yield Rewrite(old, above[-1].name if above else file.source.line_span(1), is_gone=True)


def compaction_of(db: Snapshot, old: OldBlock, file: File) -> MindBlock | None:
    """The marker that has taken the place of a middle block's text, under the same heading."""
    mind, new = mind_of(file), _by_key(file).get(old.key)
    if not new or not mind.is_middle(new) or not mind.is_compacted(new, db.settings.vocabulary):
        return None
    return new if mind.words(new.heading) == mind_of(old.file).words(old.block.heading) else None


def _is_allowed(db: Snapshot, old: OldBlock, file: File) -> bool:
    words = _words_at(file, old.key)
    if words is not None and is_same_but_masked(old.words, words, db.settings.vocabulary, old.file):
        return True
    return bool(compaction_of(db, old, file)) or _is_renumbered(old, file) or _is_mended(db, old, file)


def _is_renumbered(old: OldBlock, file: File) -> bool:
    """Whether the block is there under another number, to mend its own or a neighbour's."""
    before, after = mind_of(old.file), mind_of(file)
    if len(after.misnumbered) >= len(before.misnumbered):
        return False
    rest = before.words(Span(old.block.name.end, old.block.span.end))
    return any(after.words(Span(block.name.end, block.span.end)) == rest for block in after.blocks)


def _is_mended(db: Snapshot, old: OldBlock, file: File) -> bool:
    from mindlint.markdown.conflicts import conflicts
    from mindlint.sessions.mending import only_mends

    new = _by_key(file).get(old.key)
    if not new:  # resolving a merge may drop one side
        return not conflicts(file) and any(span.touches(old.block.heading.start) for span in conflicts(old.file))
    # Closing a fence brings out the blocks that it hid, which the old version counts as part of this one.
    known = (block.span.start for key, block in _by_key(file).items() if key in _by_key(old.file))
    end = min((start for start in known if start > new.span.start), default=len(file.text))
    return only_mends(db, old.file, old.block.span, file, Span(new.span.start, end))
