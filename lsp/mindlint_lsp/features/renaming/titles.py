"""Renaming a heading or a unit's id."""

from typing import NamedTuple
from urllib.parse import quote

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import RefusedError
from mindlint.markdown.headings import Heading, anchors, headings, numbered_headings
from mindlint.packs.naming import places_naming
from mindlint.references.links import LinkReference
from mindlint.references.reference import Reference
from mindlint.references.sections import SectionReference
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc
from mindlint_lsp.features.renaming.mending import Edits, references_to_mend, without_overlaps
from mindlint_lsp.features.targets import UnitName, unit_names


class _Retitled(NamedTuple):
    """A heading, in its file before and after."""

    old_file: File
    old: Heading
    new_file: File
    new: Heading


def renamable_at(db: Snapshot, file: File, offset: int) -> Span | None:
    """A unit's id, or else a heading's title."""
    if name := _unit_name_at(db, file, offset):
        return name.span
    heading = next((found for found in headings(file) if found.span.touches(offset)), None)
    return Span(heading.title_start, heading.title_end) if heading else None


def edits_for_rename(db: Snapshot, file: File, offset: int, new_name: str) -> Edits:
    """Raises `RefusedError`, with the reason, for a name that cannot be given."""
    span, new_name = renamable_at(db, file, offset), new_name.strip()
    if not span:
        return {}
    if len(new_name.splitlines()) != 1:
        raise RefusedError("a name is one line, and is not empty")
    if name := _unit_name_at(db, file, offset):
        edits = _with_new_id(name, nfc(new_name))
    else:
        edits = _with_new_title(db, file, Edit(span, new_name))
    edits = without_overlaps(edits)
    after = db.overlaid({path: db.file(path).source.edited(own) for path, own in edits.items()})
    for reference in references_to_mend(db, list(edits), also_in=list(edits)):
        if isinstance(reference, LinkReference | SectionReference) and (edit := _mended(db, after, reference)):
            edits.setdefault(reference.file.path, []).append(edit)
    return without_overlaps(edits)


def _unit_name_at(db: Snapshot, file: File, offset: int) -> UnitName | None:
    return next((name for name in unit_names(db, file) if name.span.touches(offset)), None)


def _with_new_id(name: UnitName, new_id: str) -> Edits:
    pack, unit = name.pack, name.unit
    if not (places := places_naming(pack, unit)):
        raise RefusedError(f"{unit.id} takes its id from its file, so rename {unit.file.path}")
    if not pack.reader.is_id(new_id):
        raise RefusedError(f"{new_id} does not fit the pack's pattern for an id, {pack.table.id}")
    if new_id != unit.id and new_id in pack.group_of(unit.file.path).known:
        raise RefusedError(f"the pack has a {new_id} already")
    edits: Edits = {}
    for file, span in places:
        edits.setdefault(file.path, []).append(Edit(span, new_id))
    return edits


def _with_new_title(db: Snapshot, file: File, retitling: Edit) -> Edits:
    """A title that opens with another id renames its unit too."""
    edits: Edits = {}
    name = _unit_name_at(db, file, retitling.span.start)
    if name and (name.unit.file.path, name.unit.id_span) == (file.path, name.span):
        opening = name.pack.reader.opening_id(retitling.text)
        edits = _with_new_id(name, opening.id) if opening and opening.id != name.unit.id else {}
    others = [edit for edit in edits.get(file.path, ()) if not retitling.span.touches(edit.span.start)]
    return edits | {file.path: [retitling, *others]}


def _mended(db: Snapshot, after: Snapshot, reference: LinkReference | SectionReference) -> Edit | None:
    """For a reference that would lose its heading. That may be another one: a repeated title's anchor has a count."""
    if not reference.part_span or not (heading := _lost_heading(db, after, reference)):
        return None
    span, written = reference.part_span, reference.part_span.of(reference.file.text)
    if isinstance(reference, LinkReference):
        names = (anchor.name for anchor in anchors(heading.new_file).values() if anchor.span == heading.new.span)
        name = next(names, None)
        return Edit(span, quote(name) if "%" in written else name) if name else None
    if reference.by_number:
        old, new = _number_of(heading.old_file, heading.old), _number_of(heading.new_file, heading.new)
        return Edit(span, new + written[len(old) :]) if old and new and f"{written}.".startswith(f"{old}.") else None
    old_title = heading.old.title(heading.old_file)
    if written.lower().startswith(old_title.lower()):  # outside a code span, the sentence may run on
        span = Span(span.start, span.start + len(old_title))
    return Edit(span, heading.new.title(heading.new_file))


def _lost_heading(db: Snapshot, after: Snapshot, reference: Reference) -> _Retitled | None:
    resolution = reference.resolve(db)
    if not resolution.found or not resolution.place:
        return None
    old_file, new_file = db.file(resolution.path), after.file(resolution.path)
    pairs = zip(headings(old_file), headings(new_file), strict=False)
    old, new = next(((old, new) for old, new in pairs if old.span == resolution.place), (None, None))
    if not old or not new or reference.resolve(after).place == new.span:
        return None
    return _Retitled(old_file, old, new_file, new)


def _number_of(file: File, heading: Heading) -> str | None:
    return next((number for number, found in numbered_headings(file).items() if found.heading == heading), None)
