"""The session folders, and what is in each."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

from mindlint.db.snapshot import Project, per_project


class Session(NamedTuple):
    number: str
    folder: str
    mind_path: str
    has_mind: bool
    context_path: str | None
    end_path: str | None
    pauses: int
    closed: bool
    misnamed: list[str]  # what may be meant as the mind file, where that is missing

    @property
    def is_live(self) -> bool:
        return self.has_mind and not self.closed


@per_project
def sessions_parent(project: Project) -> str:
    """The real folder that holds the session folders."""
    written = project.settings.session_path("folder").partition("<N>")[0].rpartition("/")[0]
    node = project.tree.find(written)
    return node.path if node and node.kind == "folder" else written


@per_project
def _folder_template(project: Project) -> str:
    before, _, after = project.settings.session_path("folder").partition("<N>")
    return f"{sessions_parent(project)}/{before.rpartition('/')[2]}<N>{after}".lstrip("/")


@per_project
def _folder_pattern(project: Project) -> re.Pattern[str]:
    return re.compile(re.escape(_folder_template(project)).replace("<N>", "([0-9]{1,9})") + "/")


@per_project
def session(project: Project, number: str) -> Session:
    """The folder need not exist."""
    settings, tree = project.settings, project.tree
    folder = _folder_template(project).replace("<N>", number)
    names = [name for name in tree.names_in(folder) if tree.file_at(f"{folder}/{name}")]

    def matching(key: str) -> list[str]:
        patterns = [pattern.replace("<N>", number) for pattern in settings.session_names(key)]
        return [f"{folder}/{name}" for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)]

    mind_path = f"{folder}/{settings.session_path('mind', number)}"
    has_mind, end_path = tree.file_at(mind_path) is not None, next(iter(matching("end")), None)
    return Session(
        number,
        folder,
        mind_path,
        has_mind,
        context_path=next(iter(matching("context")), None),
        end_path=end_path,
        pauses=len(matching("pause")),
        closed=bool(end_path or (project.focus and project.focus.closed and project.focus.session == number)),
        misnamed=[] if has_mind else [f"{folder}/{name}" for name in names if re.search(r"(?i)(?<![a-z])mind", name)],
    )


@per_project
def session_numbers(project: Project) -> list[str]:
    """The oldest first."""
    parent, template = sessions_parent(project), _folder_template(project)
    name_pattern = re.escape(template[len(parent) :].lstrip("/").partition("/")[0]).replace("<N>", "([0-9]{1,9})")
    numbers = [match[1] for name in project.tree.names_in(parent) if (match := re.fullmatch(name_pattern, name))]
    return sorted((n for n in numbers if project.tree.is_folder(template.replace("<N>", n))), key=int)


@per_project
def sessions_to_act_on(project: Project) -> list[Session]:
    """The one in focus, or else those that are open and have a mind file: nobody can act on the others."""
    if project.focus:
        return [session(project, project.focus.session)]
    return [found for number in session_numbers(project) if (found := session(project, number)).is_live]


def is_actionable(project: Project, found: Session) -> bool:
    return project.focus is not None or found.is_live


def session_of(project: Project, path: str) -> Session | None:
    if project.focus and path == project.focus.draft:
        return session(project, project.focus.session)
    match = _folder_pattern(project).match(path)
    return session(project, match[1]) if match else None


def previous_session(project: Project, current: Session) -> Session | None:
    earlier = [number for number in session_numbers(project) if int(number) < int(current.number)]
    return session(project, earlier[-1]) if earlier else None


def is_draft(project: Project, path: str) -> bool:
    return project.focus is not None and path == project.focus.draft


def holds_blocks(project: Project, path: str) -> bool:
    """Whether this is a mind file or a draft."""
    found = session_of(project, path)
    return found is not None and (is_draft(project, path) or (found.has_mind and path == found.mind_path))


def session_files(project: Project, found: Session) -> list[str]:
    """Whether or not git ignores them."""
    paths = {*project.tree.walk(found.folder), *(p for p in project.tree.unsaved if p.startswith(found.folder + "/"))}
    return sorted({real for path in paths if (real := project.tree.file_at(path))})


def budget_path(project: Project) -> str:
    written = project.settings.session_path("budget")
    return project.tree.file_at(written) or written


def has_budget(project: Project) -> bool:
    return project.tree.file_at(budget_path(project)) is not None
