"""Paths that may never have been true. Nothing proves them false, but their author can tell at a glance."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import has_extension
from mindlint.references.dead_entries import dead_entry, fits_its_folder, is_a_sample_tree
from mindlint.references.dead_paths import dead_path, former_paths
from mindlint.references.excuses import is_excused, may_be_made_up, names_the_successor
from mindlint.references.mentions import IN_PROSE
from mindlint.references.path_mentions import PathMention, path_mentions
from mindlint.references.resolver import is_common_name, tail_of
from mindlint.references.successors import what_became_of
from mindlint.references.suggestions import likely_meant
from mindlint.references.trees import TreeEntry, tree_entries
from mindlint.references.wording import speaks_of_output
from mindlint.scope.audience import Audience, audience_of
from mindlint.scope.files import role_of
from mindlint.scope.new_lines import wants_doubts
from mindlint.scope.roles import Role
from mindlint.system.paths import parent_of
from mindlint.text.span import Regions, Span
from mindlint.text.words import nearest

_FOUND_FOR_EACH_MISSING = 3
_UNMISTAKABLE_DEPTH = 3  # no other project has such a folder by chance
_MOST_NAMES_COMPARED = 200


class PathDoubt(NamedTuple):
    span: Span
    message: str
    help: str | None


class _Neighbours(NamedTuple):
    """The paths of one list, table or paragraph."""

    states: Counter[str]
    extensions: set[str]  # of those that were found


def path_doubts(db: Snapshot, file: File) -> Iterator[PathDoubt]:
    """Those that would be shown, in own and home files. A path that `ref/path` reports is not among them."""
    if role_of(db, file.path) != Role.INSTRUCTION or audience_of(db, file.path) == Audience.SHIPPED:
        return
    for mention in path_mentions(file):
        if _is_wanted(db, file, file.source.line_of(mention.span.start)) and (doubt := _doubt(db, mention)):
            yield doubt
    for entry in tree_entries(db, file):
        if wants_doubts(db, file, entry.span) and (doubt := _entry_doubt(db, entry)):
            yield doubt


def _entry_doubt(db: Snapshot, entry: TreeEntry) -> PathDoubt | None:
    state, path, _ = entry.resolve(db)
    if state != "missing" or is_a_sample_tree(db, entry):
        return None
    fate = what_became_of(db, path)
    if not fate and (not fits_its_folder(db, entry, path) or may_be_made_up(entry)):
        return None
    if is_excused(db, entry, path) or dead_entry(db, entry):
        return None
    return PathDoubt(entry.span, f"{path} was not found", fate or _nearest(db, path))


@query
def _is_wanted(db: Snapshot, file: File, line: int) -> bool:
    return wants_doubts(db, file, file.source.line_span(line))


def _doubt(db: Snapshot, mention: PathMention) -> PathDoubt | None:
    if mention.resolve(db).state != "missing" or (mention.is_bare_name and is_common_name(mention.written)):
        return None
    if mention.is_bare_name and audience_of(db, mention.file.path) != Audience.OWN:
        return None
    paths = [path for _, path in mention.readings(db)]
    once_held = [*filter(db.history.deletion, paths), *former_paths(db, mention)]
    path = once_held[0] if once_held else _never_there(db, mention, paths)
    if not path or may_be_made_up(mention) or is_excused(db, mention, path):
        return None
    if not once_held and speaks_of_output(mention.file, mention.span):
        return None
    if names_the_successor(db, mention, path) or dead_path(db, mention):
        return None
    suggestion = likely_meant(db, path)
    return PathDoubt(
        mention.span, f"{mention.written} was not found", suggestion.advice if suggestion else _nearest(db, path)
    )


def _never_there(db: Snapshot, mention: PathMention, paths: list[str]) -> str | None:
    """Where the path would be, if it fits in: by its folder, or by its neighbours. A home file needs both."""
    tail = tail_of(mention.written)
    is_a_tools_own = tail.startswith(".") and tail.count("/") == 1  # a setting or a state, made when it is needed
    if is_a_tools_own:
        return None
    in_a_real_folder = None
    if "/" in tail and has_extension(tail):
        in_a_real_folder = next((path for path in paths if db.tree.is_folder(parent_of(path))), None)
    is_own = audience_of(db, mention.file.path) == Audience.OWN or bool(mention.variable)
    if in_a_real_folder and (is_own or tail.count("/") >= _UNMISTAKABLE_DEPTH):
        return in_a_real_folder
    if mention.form == IN_PROSE or not (is_own or in_a_real_folder) or not _is_like_its_neighbours(db, mention):
        return None
    return in_a_real_folder or paths[-1]


def _is_like_its_neighbours(db: Snapshot, mention: PathMention) -> bool:
    """Whether it is shaped like the paths around it, and those resolve three to one."""
    block = _top_blocks(mention.file).around(mention.span.start)
    states, extensions = _neighbours(db, mention.file)[block]
    is_shaped = mention.written.endswith("/") or mention.written.rpartition(".")[2] in extensions
    is_an_extension = mention.is_bare_name and mention.written.startswith(".")
    return is_shaped and not is_an_extension and states["found"] >= _FOUND_FOR_EACH_MISSING * states["missing"]


@query
def _top_blocks(file: File) -> Regions:
    return Regions(block.span for block in file.document.root.children)


@query
def _neighbours(db: Snapshot, file: File) -> dict[Span | None, _Neighbours]:
    by_block: dict[Span | None, _Neighbours] = {}
    for mention in path_mentions(file):
        block = _top_blocks(file).around(mention.span.start)
        states, extensions = by_block.setdefault(block, _Neighbours(Counter(), set()))
        state = mention.resolve(db).state
        states["found" if state == "ambiguous" else state] += 1
        if state in ("found", "ambiguous"):
            extensions.add(mention.written.rpartition(".")[2])
    return by_block


def _nearest(db: Snapshot, path: str) -> str | None:
    folder, _, name = path.rpartition("/")
    names = db.tree.names_in(folder)
    near = nearest(name, names) if len(names) <= _MOST_NAMES_COMPARED else None
    if near:
        return f"the nearest is {folder}/{near}" if folder else f"the nearest is {near}"
    return f"{folder}/ has no such file" if folder and names else None
