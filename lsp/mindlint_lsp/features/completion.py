"""What may be typed at a place."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindlint.config.vocabulary import language_of
from mindlint.db.file import File
from mindlint.db.paths import joined
from mindlint.db.redaction import redacted, redacted_span
from mindlint.db.snapshot import Snapshot
from mindlint.engine.selection import Selection
from mindlint.markdown.headings import anchors
from mindlint.markdown.links import unquoted
from mindlint.packs.pack import packs_of
from mindlint.references.resolver import resolve_link
from mindlint.sessions.new_blocks import empty_block, filled
from mindlint.sessions.reading import Reading, reading
from mindlint.text.span import Span

_IN_SUPPRESSION = re.compile(r"mindlint:\s*(?:disable[\w-]*|enable)\s(?:[\w/-]+[,\s]+)*([\w/-]*)$")
_IN_LINK = re.compile(r"\]\(([^\s()#]*)(?:#([^\s()]*))?$")
_IN_PATH = re.compile(r"(?:(`)|(?<!\S)@)([^\s`]*)$")
_WORD = re.compile(r"[\w\u0300-\u036f-]*$")
_LOOK_BACK = 300


class Completion(NamedTuple):
    label: str
    text: str
    span: Span  # what the text replaces
    kind: Literal["rule", "label", "block", "unit", "file", "folder", "anchor"]
    detail: str | None = None


def completions(db: Snapshot, selection: Selection, file: File, offset: int) -> list[Completion]:
    before = file.text[max(file.source.line_at(offset).start, offset - _LOOK_BACK) : offset]

    def typed(text: str) -> Span:
        return Span(offset - len(text), offset)

    if match := _IN_SUPPRESSION.search(before):
        names = selection.all_names
        return [
            Completion(name, name, typed(match[1]), "rule", redacted(selection.rule(name).summary)) for name in names
        ]
    if not file.markdown:
        return []
    if match := _IN_LINK.search(before):
        if match[2] is not None:
            return list(_anchors(db, file, match[1], typed(match[2])))
        folder = "" if match[1].startswith("/") else file.folder
        return list(_paths(db, [folder], unquoted(match[1]), typed(match[1].rpartition("/")[2]), space="%20"))
    if (match := _IN_PATH.search(before)) and (not match[1] or before.count("`") % 2):
        folders = [file.folder, ""] if match[1] else [file.folder]
        return list(_paths(db, folders, match[2], typed(match[2].rpartition("/")[2])))
    word = typed(match.group() if (match := _WORD.search(before)) else "")
    if found := reading(db, file):
        return [*_labels(db, found, word), *_next_block(db, found, typed(before))]
    return list(_unit_ids(db, file, word))


def _anchors(db: Snapshot, file: File, written: str, span: Span) -> Iterator[Completion]:
    other = db.readable(resolve_link(db, file, unquoted(written)).found or "")
    for anchor in anchors(other).values() if other and other.markdown else ():
        assert other
        if anchor.name and redacted(anchor.name, other) == anchor.name:
            yield Completion(anchor.name, anchor.name, span, "anchor", redacted_span(other, anchor.span))


def _paths(db: Snapshot, bases: list[str], written: str, span: Span, space: str = " ") -> Iterator[Completion]:
    folders = (joined(base, written.rpartition("/")[0].lstrip("/")) for base in bases)
    entries = {
        name: f"{folder}/{name}".lstrip("/")
        for folder in folders
        if folder is not None
        for name in db.tree.names_in(folder)
    }
    for name, path in sorted(entries.items()):
        if name != ".git" and redacted(name) == name:
            is_folder = db.tree.is_folder(path)
            label = name + "/" * is_folder
            yield Completion(label, label.replace(" ", space), span, "folder" if is_folder else "file")


def _labels(db: Snapshot, found: Reading, word: Span) -> Iterator[Completion]:
    sections = (block.sections.get("D") for block in found.mind.blocks)
    if any(section and section.body.touches(word.end) for section in sections):
        for label in db.settings.vocabulary.written("labels", language_of(found.mind.text)):
            yield Completion(label, label, word, "label")


def _next_block(db: Snapshot, found: Reading, line: Span) -> Iterator[Completion]:
    """Offered where the next block belongs: under the marker, and above the top block."""
    mind = found.mind
    opening = line.of(mind.text).upper()
    later = [block for block in mind.blocks if block.heading.start != line.start or not opening]
    place = Span(
        mind.top_marker.end if mind.top_marker else mind.content_start,
        later[0].heading.start if later else len(mind.text),
    )
    if place.touches(line.start) and ("## MIND-".startswith(opening) or "MIND-".startswith(opening)):
        number = mind.next_number()
        text = filled(empty_block(db, number, language_of(mind.text)), db, found.session.number)
        yield Completion(f"## MIND-{number}", text, line, "block", "the next block, with all five sections")


def _unit_ids(db: Snapshot, file: File, word: Span) -> Iterator[Completion]:
    for pack in packs_of(db, file):
        for name, unit in pack.group_of(file.path).units.items():
            yield Completion(
                name, name, word, "unit", redacted_span(unit.file, unit.title).partition("\n")[0].lstrip("# ")
            )
