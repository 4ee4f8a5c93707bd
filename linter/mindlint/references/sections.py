"""Resolving a reference to a section of another file."""

from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.headings import Heading, headings, numbered_headings
from mindlint.references.resolver import resolve_cited
from mindlint.references.section_references import SectionReference
from mindlint.text.words import bare


class FoundSection(NamedTuple):
    file: File
    heading: Heading | None  # None if the file has no such section


def resolve_section(db: Snapshot, file: File, reference: SectionReference) -> FoundSection | None:
    """None where it cannot be judged."""
    written = reference.path.of(file.text)
    path = resolve_cited(db, file, written).found
    target = db.readable(path) if path else None
    if not target:
        return None
    try:
        return (_by_number if reference.by_number else _by_title)(target, reference.name.of(file.text))
    except LimitError:
        return None  # reported on that file


def _by_number(target: File, number: str) -> FoundSection | None:
    numbered = numbered_headings(target)
    within = (found for own, found in numbered.items() if own.startswith(number + "."))
    if found := numbered.get(number) or next(within, None):
        return FoundSection(target, found.heading)
    plain = [own for own, found in numbered.items() if found.plainly]
    # Where headings are numbered only to a lesser depth, the rest of the number counts a list's items.
    if (parent := numbered.get(number.rpartition(".")[0])) and all(own.count(".") < number.count(".") for own in plain):
        return FoundSection(target, parent.heading)
    sections = [own for own in plain if own.count(".") < 2 and len(own.partition(".")[0]) < 4]  # no version or year
    is_numbered = len(sections) > 1 or any(numbered[own].set_off for own in sections)
    return FoundSection(target, None) if is_numbered else None


def _by_title(target: File, name: str) -> FoundSection | None:
    """Outside a code span nothing says where the title ends, so either may hold the other."""
    wanted = bare(name)
    if not wanted or any(mark in name for mark in "<{$"):
        return None
    titles = [(bare(heading.title(target)), heading) for heading in headings(target)]
    matches = (heading for title, heading in titles if title and (wanted in title or _opens(wanted, title)))
    return FoundSection(target, next(matches, None))


def _opens(wanted: str, title: str) -> bool:
    words = title.lstrip("0123456789 ")
    return bool(words) and wanted.lstrip("0123456789 ").startswith(words)
