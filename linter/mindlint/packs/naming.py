"""The places where a pack's text names an id: to rename a unit, or to find the ids that none has."""

import re
from collections.abc import Iterable, Iterator

from mindlint.db.file import File
from mindlint.markdown.links import links
from mindlint.packs.pack import Pack
from mindlint.packs.units import Named, Unit
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span

_DIAGRAMS = ("", "text", "mermaid")
_FILE_NAME = lazy(r"(?<![\w./\\-])[\w./\\-]{0,300}\.[A-Za-z]{1,8}(?!\w)", re.ASCII)


class Family:
    """Some ids, with their shorter and longer forms: P3a is a part of P3, but P30 is not."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = set(ids)
        self._shorter = {form for name in self._ids for form in _shorter_forms(name)}

    def __contains__(self, name: str) -> bool:
        return name in self._ids or name in self._shorter or not self._ids.isdisjoint(_shorter_forms(name))


def _shorter_forms(name: str) -> list[str]:
    return [name[:end] for end in range(1, len(name)) if not name[end].isdigit()]


def places_naming(pack: Pack, unit: Unit) -> list[tuple[File, Span]]:
    """In the pack's files and its index, the unit's own heading included. A path that holds the id is no such place.

    There are none where the id is the name of the unit's file: then it is the file that must be renamed.
    """
    if pack.table.unit == "file":
        return []
    group = pack.group_of(unit.file.path)
    return [
        (file, named.span)
        for file in pack.members
        if pack.group_of(file.path) is group and unit.id in file.source.composed.text
        for named in _ids_outside_paths(pack, file)
        if named.id == unit.id
    ]


def unknown_ids(pack: Pack, file: File) -> Iterator[Named]:
    """The ids in a file's prose and diagrams that the pack has no trace of, and that are not `external`.

    An unknown id in a heading, an index row or a dependency has its own finding, and a done unit is history.
    """
    units, group, document = pack.units.get(file.path, []), pack.group_of(file.path), file.document
    if not units and file is not pack.index_file:
        return
    headed = (pack.reader.opening_id(heading.text) for heading in document.headings)
    reported = {*group.listed, *(name for pair in group.dependencies for name in pair), *(n.id for n in headed if n)}
    known = Family([*group.known, *(pack.table.external or ())])
    diagrams = Regions(b.span for b in document.blocks if b.kind == "fence" and b.info.strip() in _DIAGRAMS)
    done = Regions(unit.span for unit in units if pack.is_done(unit))
    for named in _ids_outside_paths(pack, file):
        start = named.span.start
        is_text = start in diagrams or (start in document.prose_blocks and not document.in_code(start))
        if (
            is_text
            and start not in done
            and named.id not in reported
            and named.id not in known
            and named.span.of(document.visible).strip()
        ):
            yield named


def _ids_outside_paths(pack: Pack, file: File) -> list[Named]:
    targets = Regions({link.target for link in links(file)})
    file_names = Regions(match.span() for match in _FILE_NAME.finditer(file.text))
    found = pack.reader.ids_in(file.text)
    return [named for named in found if named.span.start not in targets and named.span.start not in file_names]
