"""Whether a path that resolves nowhere is dead. Most are outputs, examples or plans, so it takes evidence."""

from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.history import UNCOMMITTED, History
from mindlint.db.paths import joined, relative
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.path_text import has_extension
from mindlint.references.citations import IN_TEXT, citations
from mindlint.references.dating import existed, line_commit, named_while_present
from mindlint.references.mentions import Mention, path_mentions
from mindlint.references.resolver import EVERYONES, bases, resolve_mention
from mindlint.references.wording import (
    is_example,
    is_optional,
    opens_a_sample,
    tells_of_removal,
    tells_to_use,
    tells_to_write,
)
from mindlint.scope.roles import harness_kind, skill_folder
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import nfc, one_slip_apart

_SKILL_RESOURCE = lazy(r"(?:\./)?(?:references|assets|scripts)/.*[^/]")
_STAND_IN = lazy(r"(?i)/(?:file_?name|name|foo|bar|x+|something|(?:your|my)[-_][^/]*)\.\w+$")
_HARNESS_FOLDERS = (".claude/", ".cursor/", ".codex/", ".gemini/")
_HOST = lazy(r"[\w.-]+\.(?:com|org|net|io|dev|internal|local|test|example|vn|cn)")
_FEWEST_FOREIGN = 2
_SHORTEST_STEM = 4
_MOST_MOVES = 10


class Successor(NamedTuple):
    path: str
    proven: bool  # git shows the rename; else it is only the one file of that name


class Dead(NamedTuple):
    why: Literal["deleted", "case", "slip", "not shipped"]
    base: str  # the folder that the path starts from
    path: str
    commit: str = ""
    successor: Successor | None = None


def dead_path(db: Snapshot, file: File, span: Span, *, with_history: bool = True) -> Dead | None:
    """`span` holds a path."""
    written = nfc(span.of(file.text))
    if resolve_mention(db, file.folder, written).state != "missing":
        return None
    dead = (
        (with_history and _deleted(db, file, span, bases(file.folder, written)))
        or _misspelled(db, file.folder, written)
        or _not_shipped(db, file, span, written)
    )
    if not dead or db.tree.is_out_of_sight(dead.path) or _is_in_the_users_project(db, file, dead.path):
        return None
    if dead.why == "deleted":
        dead = dead._replace(successor=successor(db, dead.path))
    elif is_example(file, span) or tells_to_write(file, span) or tells_of_removal(file, span):
        return None
    elif dead.why == "case" and dead.successor and relative(dead.successor.path, dead.base) in file.text:
        return None  # a list of the spellings to try
    return None if db.tree.is_ignored(dead.path) else dead


def _is_in_the_users_project(db: Snapshot, file: File, path: str) -> bool:
    """A plugin's agent that names `.claude/settings.json` means the project that it is installed in."""
    is_shipped = not file.path.startswith(".") and harness_kind(file.path, db.tree.exists)
    return bool(is_shipped) and path.startswith(_HARNESS_FOLDERS)


@query
def cites_another_project(db: Snapshot, file: File) -> bool:
    """Notes on someone else's code cite files that this project never had, and some that it has only by name."""
    cited = {citation.path.of(file.text) for citation in citations(file) if citation.place == IN_TEXT}
    named = (written for written in cited if not _HOST.fullmatch(written) and not _STAND_IN.search(f"/{written}"))
    missing = [written for written in named if resolve_mention(db, file.folder, written).state == "missing"]
    names = (written.replace("\\", "/").rpartition("/")[2] for written in missing)
    foreign = [name for name in names if not db.history.deleted_named(name)]
    count = len(foreign) + len(cited & set(EVERYONES))
    return count >= _FEWEST_FOREIGN and not db.history.unavailable


def _deleted(db: Snapshot, file: File, span: Span, candidates: list[tuple[str, str]]) -> Dead | None:
    for base, path in candidates:
        if not (deletion := db.history.deletion(path)):
            continue
        line = file.source.line_at(span.start)
        if tells_of_removal(file, span) or is_optional(file, span) or opens_a_sample(file, span):
            return None
        commit = line_commit(db, file.path, line.of(file.text))
        if (
            commit == UNCOMMITTED
            or (commit and (existed(db, commit, path) or existed(db, f"{commit}^", path)))
            or named_while_present(db, file.path, span.of(file.text), path)
        ):
            return Dead("deleted", base, path, deletion)
    return None


@query
def _misspelled(db: Snapshot, folder: str, written: str) -> Dead | None:
    if "/" not in written.replace("\\", "/").removeprefix("./").rstrip("/"):
        return None
    for base, path in bases(folder, written):
        if real := db.tree.in_other_case(path):
            return Dead("case", base, path, successor=Successor(real, proven=True))
        if real := nearly_named(db, path):
            return Dead("slip", base, path, successor=Successor(real, proven=False))
    return None


def nearly_named(db: Snapshot, path: str) -> str | None:
    """A file in the same folder whose stem is one slip away."""
    folder, _, name = path.rpartition("/")
    stem, dot, extension = name.partition(".")
    if len(stem) < _SHORTEST_STEM or not db.tree.is_folder(folder):
        return None
    for other in db.tree.names_in(folder):
        other_stem, other_dot, other_extension = other.partition(".")
        alike = (other_dot, other_extension) == (dot, extension)
        if alike and len(other_stem) >= _SHORTEST_STEM and one_slip_apart(stem, other_stem):
            return f"{folder}/{other}".lstrip("/")
    return None


def _not_shipped(db: Snapshot, file: File, span: Span, written: str) -> Dead | None:
    if not _SKILL_RESOURCE.fullmatch(written) or not has_extension(written) or _STAND_IN.search(written):
        return None
    skill = skill_folder(file.path, db.tree.exists)
    if skill is None or is_optional(file, span):
        return None
    # A command in a shell fence says "run". Elsewhere than in a skill that ships scripts, it may be a sample.
    has_folder = db.tree.is_folder(joined(skill, written.removeprefix("./").partition("/")[0]) or "")
    in_shell = Mention(*span, True) in path_mentions(file)
    if not (tells_to_use(file, span, in_shell=in_shell) or (has_folder and in_shell and file.name == "SKILL.md")):
        return None
    path = f"{skill}/{written.removeprefix('./')}".lstrip("/")
    for other in filter(None, (file, db.readable(f"{skill}/SKILL.md".lstrip("/")))):
        same = (m.span for m in path_mentions(other) if nfc(m.span.of(other.text)).endswith(written.removeprefix("./")))
        if any(tells_to_write(other, mention) for mention in same):
            return None
    return Dead("not shipped", skill, path)


@query
def successor(db: Snapshot, path: str) -> Successor | None:
    """Where a deleted file or folder is now."""
    tree, history = db.tree, db.history
    current = path
    for _ in range(_MOST_MOVES):
        commit = history.deletion(current)
        moved = commit and _moved_to(history, commit, current)
        if not moved:
            break
        if tree.exists(current := moved):
            return Successor(current, proven=True)
    namesakes = tree.ending_with(path.rpartition("/")[2])
    return Successor(namesakes[0], proven=False) if len(namesakes) == 1 and tree.file_at(namesakes[0]) else None


def _moved_to(history: History, commit: str, path: str) -> str | None:
    """A folder has moved if most of its files were renamed, each to its own place under one new folder."""
    renames = history.renames(commit)
    if path in renames:
        return renames[path]
    moves = [(old[len(path) :], new) for old, new in renames.items() if old.startswith(path + "/")]
    folders = {new.removesuffix(tail) if new.endswith(tail) else None for tail, new in moves}
    if len(folders) != 1:
        return None
    return folders.pop() if 2 * len(moves) > history.files_deleted_with(path) else None


def what_became_of(db: Snapshot, path: str) -> str | None:
    """What git knows of a missing path, in words."""
    commit = db.history.deletion(nfc(path))
    if not commit:
        return None
    when = "in a change that is not committed yet" if commit == UNCOMMITTED else f"in {commit[:7]}"
    now = successor(db, nfc(path))
    if now and now.proven:
        return f"it moved to {now.path} {when}"
    return f"it was deleted {when}" + (f"; the only file of that name now is {now.path}" if now else "")
