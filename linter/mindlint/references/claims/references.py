"""Symbols, commands, skills and versions as references, each of which leads to its definition."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.references.claims.code_files import is_the_projects_own
from mindlint.references.claims.command_mentions import command_mentions
from mindlint.references.claims.commands import defines, manifests_with, scripts_of
from mindlint.references.claims.current_code import declared_at, files_holding
from mindlint.references.claims.declarations import is_source
from mindlint.references.claims.pins import pinned, pins_at
from mindlint.references.claims.skill_mentions import skill_mentions
from mindlint.references.claims.skills import defining_files
from mindlint.references.claims.symbol_mentions import symbol_mentions
from mindlint.references.claims.versions import claimed_versions
from mindlint.references.reference import UNJUDGED, Reference, Resolution
from mindlint.system.paths import upward
from mindlint.text.span import Span

_MOST_FILES = 200  # searched for one declaration


def claim_references(db: Snapshot, file: File) -> Iterator[Reference]:
    """Listing them scans no code. A word is a skill only if the project defines it."""
    yield from (SymbolReference(file, mention.span, mention.span) for mention in symbol_mentions(file))
    yield from (CommandReference(file, mention.span, mention.runner) for mention in command_mentions(file))
    for skill in skill_mentions(file):
        if paths := defining_files(db, file, skill):
            yield SkillReference(file, skill.span, skill.name_span, _nearest_first(file, paths)[0])
    for version, subject in claimed_versions(db, file):
        yield VersionReference(file, Span(subject.start, version.end), version.span, subject.name)


def _nearest_first(file: File, paths: list[str]) -> list[str]:
    """By how many folders each shares with the file, and then from the root down."""
    above = set(upward(file.folder))
    return sorted(paths, key=lambda path: (-len(above.intersection(upward(path))), path.count("/")))


class SymbolReference(Reference):
    """A name that the project does not declare is not judged: it may be a library's."""

    kind = "symbol"

    def resolve(self, db: Snapshot) -> Resolution:
        name = self.written
        holders = _nearest_first(self.file, list(filter(is_source, files_holding(db, name))))
        holders.sort(key=lambda path: (not is_the_projects_own(path), f"/{name}." not in f"/{path}"))
        for path in holders[:_MOST_FILES]:
            if place := declared_at(db, path, name):
                return Resolution("found", path, place)
        return UNJUDGED


class CommandReference(Reference):
    kind = "command"

    def __init__(self, file: File, span: Span, runner: str) -> None:
        super().__init__(file, span, span)
        self._runner = runner

    def resolve(self, db: Snapshot) -> Resolution:
        runner, name = self._runner, self.written
        for path in _nearest_first(self.file, manifests_with(db, runner, name)):
            for script in scripts_of(db, runner, path):
                if defines(runner, script.name, name):
                    return Resolution("found", path, script.span)
        return UNJUDGED


class SkillReference(Reference):
    kind = "skill"

    def __init__(self, file: File, span: Span, name_span: Span, path: str) -> None:
        super().__init__(file, span, name_span)
        self._path = path

    def resolve(self, db: Snapshot) -> Resolution:
        return Resolution("found", self._path)


class VersionReference(Reference):
    """It leads to the number that the manifest has now, whether or not that is the same."""

    kind = "version"

    def __init__(self, file: File, span: Span, number_span: Span, subject: str) -> None:
        super().__init__(file, span, number_span)
        self._subject = subject

    def resolve(self, db: Snapshot) -> Resolution:
        for path, _, _ in pinned(db, self.file.folder, self._subject):
            for pin in pins_at(db, path, self._subject):
                return Resolution("found", path, pin.span)
        return UNJUDGED
