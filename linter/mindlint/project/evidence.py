"""Whether a path that resolves nowhere is dead. Most are outputs, examples or plans, so it takes evidence."""

import re
from typing import Literal, NamedTuple

from mindlint.model.file import File
from mindlint.model.mentions import path_mentions
from mindlint.model.path_text import has_extension
from mindlint.project.history import UNCOMMITTED
from mindlint.project.project import Project, per_project
from mindlint.project.resolver import bases
from mindlint.project.roles import skill_folder
from mindlint.text.span import Span
from mindlint.text.words import known_words, nfc, one_slip_apart

_SKILL_RESOURCE = re.compile(r"(?:\./)?(?:references|assets|scripts)/.*[^/]")
_SHORTEST_STEM = 4
_MOST_MOVES = 10
_NEARBY = 400


class Successor(NamedTuple):
    path: str
    proven: bool  # git shows the rename; else it is only the one file of that name


class Dead(NamedTuple):
    why: Literal["deleted", "case", "slip", "not shipped"]
    base: str  # the folder that the path starts from
    path: str
    commit: str = ""
    successor: Successor | None = None


def dead_path(project: Project, file: File, span: Span, *, with_history: bool = True) -> Dead | None:
    """`span` holds a path that does not resolve."""
    written = nfc(span.of(file.text))
    candidates = bases(file.folder, written)
    dead = (
        (with_history and _deleted(project, file, span, candidates))
        or _misspelled(project, file.folder, written)
        or _not_shipped(project, file, span, written)
    )
    if not dead or project.tree.is_ignored(dead.path) or project.tree.is_out_of_sight(dead.path):
        return None
    if dead.why == "deleted":
        return dead._replace(successor=successor(project, dead.path))
    return None if any(_says(file, span, words) for words in ("example", "writing", "removal")) else dead


def _words_around(file: File, span: Span) -> str:
    """The line's prose. A file called `deleted-items.ts` tells of no removal."""
    line = file.source.line_at(span.start)
    before = file.text[max(line.start, span.start - _NEARBY) : span.start]
    after = file.text[span.end : min(line.end, span.end + _NEARBY)]
    return re.sub(r"`[^`\s]*`|[A-Za-z0-9_.-]*/[A-Za-z0-9_./-]+", " ", before + after)


def _says(file: File, span: Span, words: str) -> bool:
    return known_words(words).first(_words_around(file, span)) is not None


def _deleted(project: Project, file: File, span: Span, candidates: list[tuple[str, str]]) -> Dead | None:
    history = project.history
    deletions = history.deletions()
    for base, path in candidates:
        if path not in deletions:
            continue
        line = file.source.line_at(span.start)
        struck_out = file.text.count("~~", max(line.start, span.start - _NEARBY), span.start) % 2
        if struck_out or _says(file, span, "removal") or _says(file, span, "optional"):
            return None
        commit = history.line_commit(file.path, line.of(file.text))
        if (
            commit == UNCOMMITTED
            or (commit and (history.existed(commit, path) or history.existed(f"{commit}^", path)))
            or history.named_while_present(file.path, span.of(file.text), path)
        ):
            return Dead("deleted", base, path, deletions[path])
    return None


@per_project
def _misspelled(project: Project, folder: str, written: str) -> Dead | None:
    if "/" not in written.replace("\\", "/").removeprefix("./").rstrip("/"):
        return None
    for base, path in bases(folder, written):
        if real := project.tree.in_other_case(path):
            return Dead("case", base, path, successor=Successor(real, proven=True))
        if real := nearly_named(project, path):
            return Dead("slip", base, path, successor=Successor(real, proven=False))
    return None


def nearly_named(project: Project, path: str) -> str | None:
    """A file in the same folder whose stem is one slip away."""
    folder, _, name = path.rpartition("/")
    stem, dot, extension = name.partition(".")
    if len(stem) < _SHORTEST_STEM or not project.tree.is_folder(folder):
        return None
    for other in project.tree.names_in(folder):
        other_stem, other_dot, other_extension = other.partition(".")
        alike = (other_dot, other_extension) == (dot, extension) and abs(len(other_stem) - len(stem)) < 2
        if alike and len(other_stem) >= _SHORTEST_STEM and one_slip_apart(stem, other_stem):
            return f"{folder}/{other}".lstrip("/")
    return None


def _not_shipped(project: Project, file: File, span: Span, written: str) -> Dead | None:
    if not _SKILL_RESOURCE.fullmatch(written) or not has_extension(written):
        return None
    skill = skill_folder(file.path, project.tree.exists)
    if skill is None or not _says(file, span, "reading") or _says(file, span, "optional"):
        return None
    path = f"{skill}/{written.removeprefix('./')}".lstrip("/")
    for other in filter(None, (file, project.readable(f"{skill}/SKILL.md".lstrip("/")))):
        same = (m.span for m in path_mentions(other) if nfc(m.span.of(other.text)).endswith(written.removeprefix("./")))
        if any(_says(other, mention, "writing") for mention in same):
            return None
    return Dead("not shipped", skill, path)


@per_project
def successor(project: Project, path: str) -> Successor | None:
    """Where a deleted file or folder is now."""
    tree, history = project.tree, project.history
    current = path
    for _ in range(_MOST_MOVES):
        commit = history.deletions().get(current)
        moved = commit and _moved_to(history.renames(commit), current)
        if not moved:
            break
        if tree.exists(current := moved):
            return Successor(current, proven=True)
    namesakes = tree.ending_with(path.rpartition("/")[2])
    return Successor(namesakes[0], proven=False) if len(namesakes) == 1 and tree.file_at(namesakes[0]) else None


def _moved_to(renames: dict[str, str], path: str) -> str | None:
    """A folder has moved if all that left it kept its place under one new folder."""
    if path in renames:
        return renames[path]
    moves = [(old[len(path) :], new) for old, new in renames.items() if old.startswith(path + "/")]
    folders = {new.removesuffix(tail) if new.endswith(tail) else None for tail, new in moves}
    return folders.pop() if len(folders) == 1 else None


def fate(project: Project, path: str) -> str | None:
    """What git knows of a missing path, in words."""
    commit = project.history.deletions().get(nfc(path))
    if not commit:
        return None
    when = "in a change that is not committed yet" if commit == UNCOMMITTED else f"in {commit[:7]}"
    now = successor(project, nfc(path))
    if now and now.proven:
        return f"it moved to {now.path} {when}"
    return f"it was deleted {when}" + (f"; the only file of that name now is {now.path}" if now else "")
