"""Front matter that lacks what its place asks for. A whole folder in one wrong format gets one finding."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match, folder_of, real_folder
from mindlint.harnesses.skills import SPECIFICATION
from mindlint.harnesses.table import FrontMatter, Key, Place
from mindlint.markdown.front_matter import entries, simple_value
from mindlint.rules.agent._folder_notes import once_for_all
from mindlint.rules.agent._header_faults import misplaced
from mindlint.rules.agent._key_faults import meant_key
from mindlint.rules.base import Finding
from mindlint.scope.misplaced import markdown_below
from mindlint.scope.readers import front_matter_reader
from mindlint.system.paths import parent_of
from mindlint.text.lazy import lazy

_SPEAKS_TO_AN_AGENT = lazy(r"\s*+(?:(?:#.*+\s*+){0,2}You are |# .*\b(?:Sub)?[Aa]gent *\n)")


def absent_keys(db: Snapshot, file: File, match: Match[Place], schema: FrontMatter) -> Iterator[Finding]:
    if finding := _absence(file, match, schema):
        # A skill that lies in no harness's folder is among those in the folders beside its own.
        folder = real_folder(match) if folder_of(match.row) else parent_of(file.folder)
        yield from once_for_all(db, file.path, _all_with_one_absence(db, folder), finding)


@query
def _all_with_one_absence(db: Snapshot, folder: str) -> list[str]:
    """The folder's files that lack something, if that is the same in each, and no file there is as it should be."""
    lacking: dict[str, str] = {}
    for file in map(db.readable, markdown_below(db, folder)):
        if file and (reader := front_matter_reader(db, file.path)):
            if finding := _absence(file, *reader):
                lacking[file.path] = finding.message
            elif entries(file) and not is_documentation(file, *reader):
                return []
    return list(lacking) if len(set(lacking.values())) == 1 else []


def is_documentation(file: File, match: Match[Place], schema: FrontMatter) -> bool:
    """Whether this is a page among agents, whose front matter is for some other program."""
    is_known = any(key in schema.keys or meant_key(key, schema) for key in entries(file))
    return match.row.kind == "agent" and not is_known


def _absence(file: File, match: Match[Place], schema: FrontMatter) -> Finding | None:
    has_front_matter = file.document.front_matter is not None
    if not has_front_matter and misplaced(file, schema):
        return None
    if "applyTo" in schema.keys:
        return _no_apply_to(file, schema)
    if not has_front_matter:
        return _no_front_matter(file, match, schema)
    return None if is_documentation(file, match, schema) else _no_required_key(file, schema)


def _no_apply_to(file: File, schema: FrontMatter) -> Finding | None:
    """With a description, Copilot can still match the file to a task."""
    given = {meant_key(key, schema) or key for key in entries(file) if simple_value(file, key) not in ("", "null", "~")}
    if given & {"applyTo", "description"}:
        return None
    message = "with no `applyTo`, Copilot uses this file only when it is attached by hand"
    return Finding(
        file.source.line_span(1), message, 'add `applyTo: "**"`, or narrower globs', key="", severity="warning"
    )


def _no_front_matter(file: File, match: Match[Place], schema: FrontMatter) -> Finding | None:
    first_line = file.source.line_span(1)
    if schema is SPECIFICATION and (not file.folder or "/skills/" in f"/{file.path}"):  # where a harness looks for one
        message = f"the skill has no front matter with a `name` and a `description`, so {schema.if_broken}"
        # Deeper in a project, a skill may be a source that something completes before it is installed.
        is_in_place = bool(folder_of(match.row)) or file.path.count("/") <= 2
        return Finding(first_line, message, key="", severity=None if is_in_place else "warning")
    needs_a_name = match.row.kind == "agent" and schema.keys.get("name", Key()).required
    if needs_a_name and file.folder == real_folder(match) and _SPEAKS_TO_AN_AGENT.match(file.text):
        message = f"with no front matter, {schema.reader} does not load this file as an agent"
        return Finding(first_line, message, "give it a `name` and a `description`", key="", severity="warning")
    return None


def _no_required_key(file: File, schema: FrontMatter) -> Finding | None:
    """A key that is only misspelt has its own finding."""
    present = {meant_key(key, schema) or key for key in entries(file)}
    missing = {name: key for name, key in schema.keys.items() if name not in present and _is_required(file, key)}
    if not missing:
        return None
    names, is_vital = [f"`{name}`" for name in missing], any(key.is_vital for key in missing.values())
    outcome = schema.if_broken if is_vital else next(iter(missing.values())).if_missing
    message = f"the front matter has no {' and no '.join(names)}, so {outcome}"
    return Finding(file.source.line_span(1), message, key=" ".join(names), severity=None if is_vital else "warning")


def _is_required(file: File, key: Key) -> bool:
    return key.required and not (key.waived_by and simple_value(file, key.waived_by[0]) == key.waived_by[1])
