"""Constants: values with one declared home, and their mentions in other files."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from mindlint.constants.literals import as_number, assignments, canonical_assignments, named_values, same_value
from mindlint.constants.name_lists import named_lists, names_in
from mindlint.constants.values import Home, NoValueError, source_file, value_at
from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.packs.progress import history_spans
from mindlint.packs.units import stem_of
from mindlint.scope.files import checked_files, files_matching, is_record, role_of, speaks_of_now
from mindlint.scope.roles import Role
from mindlint.scope.session_layout import budget_path, has_budget
from mindlint.sessions.budget import budget
from mindlint.syntax.values import Value
from mindlint.system.paths import base_name, is_markdown
from mindlint.text.span import Span
from mindlint.text.words import nfc

if TYPE_CHECKING:
    from mindlint.config.patterns import Pattern
    from mindlint.config.tables import ConstantTable

SHORTEST_TELLING_STRING = 8


class Constant(NamedTuple):
    name: str
    home: Home
    forbids_copies: bool
    files: list[str] | None = None
    patterns: "tuple[Pattern, ...]" = ()

    @property
    def is_canonical(self) -> bool:
        """Whether other scripts should import it, and not assign it again."""
        is_text = as_number(self.home.value) is None and len(self.home.value) >= SHORTEST_TELLING_STRING
        return self.home.in_code and (self.forbids_copies or is_text)


class Mention(NamedTuple):
    constant: Constant
    span: Span
    agrees: bool


def home_of(db: Snapshot, table: "ConstantTable") -> Home:
    """A constant's value and its place. Raises `NoValueError`."""
    source = table.source
    if isinstance(source, str):
        return value_at(db, source)
    if globs := source.count or source.names:
        if not (paths := files_matching(db, globs)):
            raise NoValueError(f"no file matches {', '.join(globs)}")
        names = tuple(sorted(set(map(_name_of, paths))))
        return Home(", ".join(names), names=names) if source.names else Home(str(len(paths)))
    assert source.file
    assert source.pattern
    file = source_file(db, source.file)
    composed = file.source.composed
    for match in db.settings.pattern(source.pattern).find_all(composed.text):
        if match["value"]:
            return Home(match["value"], file, composed.original(*match.span("value")))
    raise NoValueError(f"nothing in {file.path} matches '{source.pattern}'")


def _name_of(path: str) -> str:
    """A file's stem. A skill is named by its folder."""
    folder, _, name = path.rpartition("/")
    return nfc(base_name(folder)) if name == "SKILL.md" else stem_of(path)


@query
def constants(db: Snapshot) -> list[Constant]:
    found = []
    for table in db.settings.constants:
        try:
            home = home_of(db, table)
        except (NoValueError, LimitError):
            continue  # `const/source` says why
        patterns = tuple(map(db.settings.pattern, table.mentions))
        found.append(Constant(nfc(table.name), home, table.copies == "forbid", table.files, patterns))
    if has_budget(db):
        declared = {table.name for table in db.settings.constants}
        found += [constant for constant in _from_budget(db) if constant.name not in declared]
    return found


def _from_budget(db: Snapshot) -> Iterator[Constant]:
    if document := budget(db):
        file = db.file(budget_path(db))
        for name, value in _numbers(document, ""):
            yield Constant(name, Home(value.text or "", file, value.span), forbids_copies=True)
    seen = set()
    for script in scripts(db):
        for assignment in canonical_assignments(script):
            if assignment.name not in seen:
                seen.add(assignment.name)
                home = Home(assignment.value, script, assignment.value_span, in_code=True)
                yield Constant(assignment.name, home, forbids_copies=True)


def _numbers(mapping: Value, prefix: str) -> Iterator[tuple[str, Value]]:
    for key, value in mapping.pairs or ():
        if key.text and not key.text.startswith("_"):
            if value.text and not value.quoted and as_number(value.text) is not None:
                yield prefix + key.text, value
            yield from _numbers(value, f"{prefix}{key.text}.")


def scripts(db: Snapshot) -> Iterator[File]:
    paths = (path for path in checked_files(db, False) if not is_markdown(path))
    return filter(None, (db.readable(path) for path in paths if role_of(db, path) == Role.SCRIPT))


def applies_to(db: Snapshot, constant: Constant, path: str) -> bool:
    """Whether a file must agree with a constant. Memory and records need not, unless the table spells them out."""
    if constant.files is None:
        return role_of(db, path) in (Role.INSTRUCTION, Role.SCRIPT) or (db.is_named(path) and speaks_of_now(db, path))
    globs = db.settings.globs(constant.files)
    is_past = (role_of(db, path) == Role.MEMORY or is_record(db, path)) and not speaks_of_now(db, path)
    return globs.match(path) and (not is_past or globs.names(path))


@query
def mentions_in(db: Snapshot, file: File) -> list[Mention]:
    """Each place where a file gives a constant's value, other than its home and a unit that is done."""
    found = []
    for constant in constants(db):
        if applies_to(db, constant, file.path):
            home = constant.home
            found += [
                Mention(constant, span, _agrees(home, file, span))
                for span in sorted(set(_value_spans(file, constant)))
                if not (home.file is file and span.start < home.span.end and home.span.start < span.end)
            ]
    return [mention for mention in found if mention.span.start not in history_spans(db, file)]


def _agrees(home: Home, file: File, span: Span) -> bool:
    return names_in(file, span).keys() == set(home.names) if home.names else same_value(home.value, span.of(file.text))


def _value_spans(file: File, constant: Constant) -> Iterator[Span]:
    if not constant.patterns and constant.home.names:
        yield from named_lists(file, constant.name)
    elif not constant.patterns:
        yield from named_values(file, constant.name, numeric=as_number(constant.home.value) is not None)
    composed = file.source.composed
    for pattern in constant.patterns:
        yield from (composed.original(*m.span("value")) for m in pattern.find_all(composed.text) if m["value"])


def is_redefinition(file: File, mention: Mention) -> bool:
    """Whether this mention assigns the constant again, which `const/redefined` reports."""
    if file.markdown or not mention.constant.is_canonical or mention.constant.home.file is file:
        return False
    return any(assignment.value_span == mention.span for assignment in assignments(file))
