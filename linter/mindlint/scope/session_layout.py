"""The session folders, and what is in each."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from mindlint.db.query import kept, query
from mindlint.db.snapshot import Snapshot
from mindlint.system.paths import base_name, parent_of


class Session(NamedTuple):
    number: str
    folder: str
    mind_path: str
    has_mind: bool
    context_path: str | None
    end_path: str | None
    pause_paths: list[str]  # the oldest first, by the numbers in their names
    closed: bool  # it has an end marker, or is being judged as if it had
    misnamed: list[str]  # what may be meant as the mind file, where that is missing

    @property
    def pauses(self) -> int:
        return len(self.pause_paths)

    @property
    def compacted_path(self) -> str:
        """Where the text of compacted blocks goes, whether or not the file exists."""
        return f"{self.mind_path.rpartition('/')[0]}/_compacted-s-{self.number}.md"

    @property
    def is_live(self) -> bool:
        return self.has_mind and not self.closed


@query
def sessions_parent(db: Snapshot) -> str:
    """The real folder that holds the session folders."""
    written = parent_of(db.settings.session_path("folder").partition("<N>")[0])
    node = db.tree.find(written)
    return node.path if node and node.kind == "folder" else written


@query
def _folder_template(db: Snapshot) -> str:
    before, _, after = db.settings.session_path("folder").partition("<N>")
    return f"{sessions_parent(db)}/{before.rpartition('/')[2]}<N>{after}".lstrip("/")


@query
def _folder_pattern(db: Snapshot) -> re.Pattern[str]:
    return re.compile(re.escape(_folder_template(db)).replace("<N>", "([0-9]{1,9})") + "/")


@query
def session(db: Snapshot, number: str) -> Session:
    """The session of this number. Its folder need not exist."""
    settings, tree = db.settings, db.tree
    folder = _folder_template(db).replace("<N>", number)
    names = [name for name in tree.names_in(folder) if tree.file_at(f"{folder}/{name}")]

    def matching(key: str) -> list[str]:
        patterns = [pattern.replace("<N>", number) for pattern in settings.session_names(key)]
        return [f"{folder}/{name}" for name in names if any(_fits(name, pattern) for pattern in patterns)]

    mind_path = f"{folder}/{settings.session_path('mind', number)}"
    has_mind, end_path = tree.file_at(mind_path) is not None, next(iter(matching("end")), None)
    return Session(
        number,
        folder,
        mind_path,
        has_mind,
        context_path=next(iter(matching("context")), None),
        end_path=end_path,
        pause_paths=sorted(matching("pause"), key=_numbers_in_name),
        closed=bool(end_path or (db.focus and db.focus.closed and db.focus.session == number)),
        misnamed=[] if has_mind else [f"{folder}/{name}" for name in names if re.search(r"(?i)(?<![a-z])mind", name)],
    )


def _fits(name: str, pattern: str) -> bool:
    """Whether the name matches. Most patterns have no wildcard, or fit nothing, and are not worth compiling."""
    literal = pattern.partition("*")[0].partition("?")[0].partition("[")[0]
    return name == pattern if literal == pattern else name.startswith(literal) and fnmatchcase(name, pattern)


def _numbers_in_name(path: str) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]{1,18}", base_name(path))]


@kept
def session_numbers(db: Snapshot) -> list[str]:
    """The numbers of the session folders, the oldest first."""
    parent, template = sessions_parent(db), _folder_template(db)
    name_pattern = re.escape(template[len(parent) :].lstrip("/").partition("/")[0]).replace("<N>", "([0-9]{1,9})")
    numbers = [match[1] for name in db.tree.names_in(parent) if (match := re.fullmatch(name_pattern, name))]
    return sorted((n for n in numbers if db.tree.is_folder(template.replace("<N>", n))), key=int)


@query
def sessions_to_act_on(db: Snapshot) -> list[Session]:
    """The session in focus, or else those that are open and have a mind file: nobody can act on the others."""
    if db.focus:
        return [session(db, db.focus.session)]
    return [found for number in session_numbers(db) if (found := session(db, number)).is_live]


def is_actionable(db: Snapshot, found: Session) -> bool:
    return db.focus is not None or found.is_live


def session_of(db: Snapshot, path: str) -> Session | None:
    if db.focus and path == db.focus.draft:
        return session(db, db.focus.session)
    match = _folder_pattern(db).match(path)
    return session(db, match[1]) if match else None


def previous_session(db: Snapshot, current: Session) -> Session | None:
    """The latest earlier session that has a mind file."""
    earlier = (session(db, number) for number in reversed(session_numbers(db)) if int(number) < int(current.number))
    return next((found for found in earlier if found.has_mind), None)


def is_draft(db: Snapshot, path: str) -> bool:
    return db.focus is not None and path == db.focus.draft


def holds_blocks(db: Snapshot, path: str) -> bool:
    """Whether this is a mind file or a draft."""
    found = session_of(db, path)
    return found is not None and (is_draft(db, path) or (found.has_mind and path == found.mind_path))


def session_files(db: Snapshot, found: Session) -> list[str]:
    """The real paths of a session's files, whether or not git ignores them."""
    paths = {*db.tree.walk(found.folder), *(p for p in db.tree.unsaved if p.startswith(found.folder + "/"))}
    return sorted({real for path in paths if (real := db.tree.file_at(path))})


def budget_path(db: Snapshot) -> str:
    written = db.settings.session_path("budget")
    return db.tree.file_at(written) or written


def has_budget(db: Snapshot) -> bool:
    return db.tree.file_at(budget_path(db)) is not None
