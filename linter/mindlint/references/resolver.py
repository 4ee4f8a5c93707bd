"""Where a written reference leads. The rules and the editor both ask here."""

from typing import Literal, NamedTuple

from mindlint.db.file import File
from mindlint.db.paths import is_markdown, joined, upward
from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.front_matter import simple_value
from mindlint.markdown.path_text import is_elsewhere
from mindlint.scope.symlinks import spellings
from mindlint.system.disk import Node
from mindlint.text.words import caseless

# Bare, these usually mean another repository's.
EVERYONES = ("README.md", "CHANGELOG.md")
# A link that starts so is an absolute path on someone's machine, not one from the root.
_SYSTEM_FOLDERS = tuple(
    f"/{name}/"
    for name in [
        "Users",
        "home",
        "root",
        "tmp",
        "var",
        "etc",
        "opt",
        "usr",
        "mnt",
        "Volumes",
        "workspace",
        "workspaces",
    ]
)


class Resolution(NamedTuple):
    state: Literal["found", "missing", "ambiguous", "unjudged"]
    path: str = ""  # what was found, or what is missing

    @property
    def found(self) -> str | None:
        return self.path if self.state == "found" else None


UNJUDGED = Resolution("unjudged")


def _reached(node: Node) -> Resolution:
    return UNJUDGED if node.kind == "outside" else Resolution("found", node.path)


def resolve_link(db: Snapshot, file: File, written: str) -> Resolution:
    """A link starts from its file's folder, or from the root with a `/`."""
    if not written:
        return Resolution("found", file.path)
    folders = [""] if written[0] == "/" else [name.rpartition("/")[0] for name in spellings(db, file.path)]
    targets = [joined(folder, written.lstrip("/")) for folder in folders]
    for target in targets:
        if target is not None and (node := db.tree.find(target)):
            return _reached(node)
    if (
        targets[0] is None
        or written.startswith(_SYSTEM_FOLDERS)
        or is_elsewhere(written)
        or db.tree.is_out_of_sight(targets[0])
    ):
        return UNJUDGED
    return Resolution("missing", targets[0])


def bases(folder: str, written: str) -> list[tuple[str, str]]:
    """Each folder that a mentioned path may start from, the nearest first, with the path that it gives."""
    plain = not (written[0] == "." or written[-1] == "/" or "\\" in written or "//" in written or "/." in written)
    if plain:
        return [(base, f"{base}/{written}" if base else written) for base in upward(folder)]
    return [(base, path) for base in upward(folder) if (path := joined(base, written))]


@query
def resolve_mention(db: Snapshot, folder: str, written: str) -> Resolution:
    """A path in prose starts from its file's folder or one above it, or is the tail of some path."""
    candidates = bases(folder, written)
    if not candidates or written[0] in "/\\":
        return UNJUDGED
    for _, path in candidates:
        if node := db.tree.find(path):
            return _reached(node)
    tail = joined("", written.replace("\\", "/").lstrip("/").replace("../", ""))
    matches = db.tree.ending_with(tail) if tail else []
    if len(matches) == 1:
        return _reached(node) if (node := db.tree.find(matches[0])) else UNJUDGED
    return Resolution("ambiguous") if matches else Resolution("missing", candidates[-1][1])


def resolve_cited(db: Snapshot, file: File, written: str) -> Resolution:
    """A line number or a section is about one file, so a bare name must leave no doubt."""
    resolution = resolve_mention(db, file.folder, written)
    if resolution.found and "/" not in written and "\\" not in written:
        beside = resolution.path.rpartition("/")[0] == file.folder and is_markdown(written)
        if written in EVERYONES or (len(db.tree.ending_with(written)) > 1 and not beside):
            return Resolution("ambiguous")
    return resolution


@kept
def _by_stem(db: Snapshot) -> dict[str, str]:
    return {caseless(path.rpartition("/")[2].rpartition(".")[0]): path for path in db.tree.files if is_markdown(path)}


@kept
def _by_declared_name(db: Snapshot) -> dict[str, str]:
    files = filter(None, map(db.readable, filter(is_markdown, db.tree.files)))
    return {caseless(name): file.path for file in files if (name := simple_value(file, "name"))}


def resolve_wiki_link(db: Snapshot, file: File, written: str) -> Resolution:
    """By a file's name, or the `name` in its front matter."""
    name = written.strip()
    if not name or is_elsewhere(name):
        return UNJUDGED
    for spelling in (f"{name}.md", name):
        if (resolution := resolve_mention(db, file.folder, spelling)).state != "missing":
            return resolution
    path = _by_stem(db).get(caseless(name)) or _by_declared_name(db).get(caseless(name))
    return Resolution("found", path) if path else Resolution("missing", name)
