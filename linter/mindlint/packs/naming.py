"""Every place where a pack names one of its units, so that the unit can be renamed."""

import re

from mindlint.db.file import File
from mindlint.markdown.links import links
from mindlint.packs.pack import Pack
from mindlint.packs.units import Unit
from mindlint.text.lazy import lazy
from mindlint.text.span import Regions, Span

_FILE_NAME = lazy(r"(?<![\w./\\-])[\w./\\-]{0,300}\.[A-Za-z]{1,8}(?!\w)", re.ASCII)


def places_naming(pack: Pack, unit: Unit) -> list[tuple[File, Span]]:
    """In the pack's files and its index, the unit's own heading included. A path that holds the id is no such place.

    There are none where the id is the name of the unit's file: then it is the file that must be renamed.
    """
    if pack.table.unit == "file":
        return []
    group = pack.group_of(unit.file.path)
    return [
        (file, span)
        for file in pack.members
        if pack.group_of(file.path) is group and unit.id in file.source.composed.text
        for span in _spans(pack, file, unit.id)
    ]


def _spans(pack: Pack, file: File, name: str) -> list[Span]:
    targets = Regions({link.target for link in links(file)})
    file_names = Regions(match.span() for match in _FILE_NAME.finditer(file.text))
    spans = (named.span for named in pack.reader.ids_in(file.text) if named.id == name)
    return [span for span in spans if span.start not in targets and span.start not in file_names]
