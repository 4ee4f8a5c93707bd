"""The rest of a `[[pack]]` table, read off the units that `mindlint init` has found."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from mindlint.config.tables import PackTable
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.packs.agreement import disagreement, statements
from mindlint.packs.boundary import boundary_of
from mindlint.packs.fields import field_key, field_name
from mindlint.packs.index import Index
from mindlint.packs.marks import row_mark, unit_mark
from mindlint.packs.naming import unknown_ids
from mindlint.packs.pack import Pack
from mindlint.packs.units import Unit, UnitReader
from mindlint.proposals.inference import COMMON, USUAL, Candidate, field_names, is_index_name, shared_fields
from mindlint.system.paths import is_markdown, joined, parent_of, path_in
from mindlint.text.lazy import lazy
from mindlint.text.words import bare, caseless, known_words, nfc, word_lists

_MARKDOWN_NAME = lazy(r"(?<![\w./-])[\w./-]{1,200}\.md\b", re.ASCII)
_MOST = 2 / 3


class Inferred(NamedTuple):
    """A pack's table, and the values that fit it less well, which are for its owner to choose."""

    table: PackTable
    units: int
    common_fields: list[str] = []  # noqa: RUF012
    disputed_columns: list[str] = []  # noqa: RUF012
    missing_include: str | None = None
    done: int = 0  # how many of the units are


def with_keys_inferred(db: Snapshot, found: Candidate) -> Inferred:
    table, units = found.table, found.units
    index = _index(db, found)
    table.index = index.file.path if index else None
    table.depends = _dependency_labels(found, index)
    table.before = [word for word in word_lists()["before"] if _orders_units(found, index, word)]
    table.boundary = _boundary_label(units)
    table.done = _done_marks(units, index)
    columns = dict(_comparable_columns(found, index)) if index else {}
    table.agree = [column for column, share in columns.items() if share >= _MOST]
    shared, exists = _shared_file(db, found)
    table.include = shared if exists or (shared and _is_named_first(units, shared)) else None
    pack = Pack(db, UnitReader(table))
    if table.id and not any(unit.id[0].isdigit() for unit in units):
        unknown = {named.id for file in pack.members for named in unknown_ids(pack, file)}
        table.external = sorted(unknown) if len(unknown) <= len(units) else None  # else the ids are common words
    disputed = [column for column in columns if column not in table.agree]
    done = sum(map(pack.is_done, units))
    return Inferred(table, len(units), found.common_fields, disputed, None if table.include else shared, done)


def _is_named_first(units: list[Unit], name: str) -> bool:
    """Whether the units open by naming a file, as they would one to read first, and not one that they are to write."""
    openings = (nfc(unit.span.of(unit.file.text)).lstrip().partition("\n")[0] for unit in units)
    return sum(name in opening for opening in openings) >= USUAL * len(units)


def _index(db: Snapshot, found: Candidate) -> Index | None:
    """The plan's own table, or a file beside the units or above them, if it lists nearly all of them."""
    if found.table.ids == "per-file":
        return None
    reader, paths = UnitReader(found.table), [file.path for file in found.files]
    ranked = []
    for file in _possible_indexes(db, found):
        with suppress(LimitError):
            index = Index(file, reader, paths)
            by_path = len(paths) > 1
            listed = sum(u.id in index.names or (by_path and u.file.path in index.names) for u in found.units)
            is_named = is_index_name(file.name)
            is_table = bool(index.listings) and index.listings[0].is_table
            if listed >= (_MOST if is_named or is_table else USUAL) * len(found.units):
                ranked.append(((file.path in paths, is_named, is_table, listed), index))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _possible_indexes(db: Snapshot, found: Candidate) -> Iterator[File]:
    """A running order is none: it lists what is next, not what there is."""
    folder, own = found.files[0].folder, set(found.files)
    if len(own) == 1:
        yield from own
        return
    for base in dict.fromkeys([folder, parent_of(folder)]):
        for name in filter(is_markdown, db.tree.names_in(base)):
            file = db.readable(path_in(base, name))
            if file and file not in own and not known_words("order-names").first(bare(name)):
                yield file


def _dependency_labels(found: Candidate, index: Index | None) -> list[str]:
    """Those in use. If none is, the word that the text has for it, so that the first to be written is checked."""
    words = word_lists()
    text = caseless("\n".join(file.text for file in _files_of(found, index)))
    spellings = {key: name for unit in found.units for key, name in field_names(unit).items()}
    used = [
        spellings.get(word, word)
        for word in (*words["depends"], *words["may-depend"])
        if word in text and ((word in spellings and word in words["depends"]) or _gives_order(found, index, word))
    ]
    return used or [word for word in words["depends"] if word in text][:1]


def _gives_order(found: Candidate, index: Index | None, label: str) -> bool:
    reader = UnitReader(replace(found.table, depends=[label]))
    if index and any(reader.ids_in(c.of(index.file.text)) for row in index.rows for c in row.cells_under(label)):
        return True
    holding = (file for file in found.files if label in caseless(file.text))
    return any(unit.depends for file in holding for unit in reader.read(file))


def _orders_units(found: Candidate, index: Index | None, word: str) -> bool:
    reader = UnitReader(replace(found.table, before=[word]))
    return any(reader.orderings(file) for file in _files_of(found, index) if word in caseless(file.text))


def _files_of(found: Candidate, index: Index | None) -> list[File]:
    return [*found.files, index.file] if index else found.files


def _boundary_label(units: list[Unit]) -> str | None:
    """A field with a name for it, or whose lines allow and deny paths."""

    def rules_on_paths(name: str) -> bool:
        verdicts = ({line.allows for line in boundary_of(unit, name) if line.paths} for unit in units)
        return sum({True, False} <= found for found in verdicts) >= COMMON * len(units)

    names = {caseless(name): name for name in shared_fields(units, COMMON)}
    known = (names[word] for word in word_lists()["boundary"] if word in names)
    return next(filter(rules_on_paths, names.values()), None) or next(known, None)


def _done_marks(units: list[Unit], index: Index | None) -> list[str]:
    marks = word_lists()["done-marks"]
    found = [unit_mark(marks, unit) for unit in units]
    if index:
        found += [row_mark(marks, row, index.file, in_any_cell=False) for row in index.rows]
    return [mark for mark in marks if mark in found]


def _comparable_columns(found: Candidate, index: Index) -> Iterator[tuple[str, float]]:
    """Each column of the index that most units have a field for, and the share of those that agree with it."""
    units = {name: unit for unit in found.units for name in (unit.file.path, unit.id)}
    depends = set(map(field_key, found.table.depends))
    verdicts: dict[str, list[bool]] = {}
    for row in index.listings[0].rows:
        if unit := units.get(row.id or row.path or ""):
            for cell in row.cells:
                column = field_name(cell.column)
                if column and cell is not row.opening and any(statements(unit, column)):
                    agrees = not disagreement(unit, column, cell.span.of(index.file.text))
                    verdicts.setdefault(column, []).append(agrees)
    for column, agreed in verdicts.items():
        if len(agreed) >= COMMON * len(found.units) and any(agreed) and field_key(column) not in depends:
            yield column, sum(agreed) / len(agreed)


def _shared_file(db: Snapshot, found: Candidate) -> tuple[str | None, bool]:
    """The markdown file that nearly every unit names, and whether it exists."""
    texts = (nfc(unit.span.of(unit.file.document.visible)) for unit in found.units)
    counts = Counter(name for text in texts for name in set(_MARKDOWN_NAME.findall(text)))
    usual = sorted(name for name, count in counts.items() if count >= USUAL * len(found.units))
    bases = (found.files[0].folder, "")
    paths = {name: [db.tree.file_at(joined(base, name) or "") for base in bases] for name in usual}
    usual = [name for name in usual if not found.table.index or found.table.index not in paths[name]]
    existing = next((name for name in usual if any(paths[name])), None)
    return existing or next(iter(usual), None), existing is not None
