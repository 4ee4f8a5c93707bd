"""The text of a new field or a new index row, written in the way of those around it."""

import posixpath
import re

from mindlint.markdown.marks import CHECKBOX, LIST_MARK
from mindlint.packs.agreement import statements
from mindlint.packs.fields import Field, field_key
from mindlint.packs.index import Cell, Row
from mindlint.packs.pack import Pack
from mindlint.packs.units import Unit
from mindlint.references.spelling import as_link_target
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import DASHES, nfc, word_lists

_LIST_MARKER = lazy(rf"[ \t>]*{LIST_MARK}[ \t]+")
_RULE = lazy(r"[-*_ \t]*")


def new_field(unit: Unit, name: str, value: str, order: list[str]) -> Edit | None:
    """Adds a field at its place in this order of names. None where a code fence is left open there."""
    own, keys = unit.own_fields(), [field_key(other) for other in order]
    earlier = [field for field in own if field.is_called(keys[: order.index(name)])]
    later = [field for field in own if field.is_called(keys) and field.label.start > unit.title.end]
    model = next(iter([*earlier[-1:], *later, *own[-1:]]), None)
    if later and not earlier:
        end = _content_end(unit, unit.file.source.line_at(later[0].label.start).start)
    else:
        end = _content_end(unit, model.value.end if model else unit.span.end)
    if any(not block.closed and block.start <= end <= block.end for block in unit.file.document.blocks):
        return None
    if model:
        text = _field_like(unit, model, name, value)
    elif marker := _LIST_MARKER.match(unit.file.text, unit.file.source.line_at(unit.title.start).start):
        text = f"\n{re.sub('[^>]', ' ', marker[0])}- **{name}**: {value}"
    else:
        text = f"\n\n**{name}**: {value}"
    return Edit(Span(end, end), text.rstrip(" "))


def _content_end(unit: Unit, end: int) -> int:
    """The end of the last line before `end` that is neither blank nor a rule."""
    source = unit.file.source
    line = source.line_at(max(end - 1, 0))
    while line.start > unit.title.end + 1 and _RULE.fullmatch(line.of(source.text)):
        line = source.line_at(line.start - 1)
    return line.end


def _field_like(unit: Unit, model: Field, name: str, value: str) -> str:
    text = unit.file.text
    if model.style == "heading":
        return f"\n\n{'#' * (model.depth + 7)} {name}\n\n{value}"
    line_start = unit.file.source.line_at(model.label.start).start
    colon = "\uff1a" if "\uff1a" in text[model.label.start : model.value.start] else ": "
    label = f"**{name}**" if "bold" in model.style else name
    if marker := _LIST_MARKER.match(text, line_start):
        return f"\n{marker[0]}{label}{colon}{value}"
    indent = " " * (len(lead := text[line_start : model.label.start]) - len(lead.lstrip()))
    is_tight = model.style in ("front matter", "plain") and "\n\n" not in model.value.of(text).rstrip()
    return ("\n" if is_tight else "\n\n") + f"{indent}{label}{colon}{value}"


def new_row(pack: Pack, unit: Unit, previous: Unit | None) -> Edit | None:
    """Adds a row for a unit to the index: after that of the `previous` unit, or else last. None if it has no row."""
    index = pack.index
    if not index or not index.listings:
        return None
    model = (pack.rows.get(previous.id) if previous else None) or index.listings[0].rows[-1]
    line_start = index.file.source.line_at(model.span.start).start
    if marker := _LIST_MARKER.match(index.file.text, line_start):
        text = marker[0] + _opening(pack, unit, model)
    else:
        written = (_cell(pack, unit, model, cell).replace("|", "\\|") for cell in model.cells)
        text = f"{index.file.text[line_start : model.span.start]}| {' | '.join(written)} |"
    return Edit(Span(model.span.end, model.span.end), f"\n{text}")


def _cell(pack: Pack, unit: Unit, model: Row, cell: Cell) -> str:
    column = field_key(cell.column)
    if cell is model.opening:
        return _opening(pack, unit, model)
    if column in map(field_key, pack.table.depends):
        return ", ".join(dict.fromkeys(named.id for named in unit.depends))
    if column in word_lists()["title"]:
        return _title(unit)
    return next((statement.phrase for statement in statements(unit, cell.column)), "") if column else ""


def _opening(pack: Pack, unit: Unit, model: Row) -> str:
    """The id, marked up as the model's is, and the title if the model has more than its id."""
    assert pack.index
    index = pack.index.file
    written = model.opening.span.of(index.text)
    checkbox = "[ ] " if re.match(f"{CHECKBOX} ", written) else ""
    if model.path and "](" in written:
        target = posixpath.relpath(f"/{unit.file.path}", f"/{index.folder}")
        return f"{checkbox}[{unit.id}]({as_link_target(target)})"
    if not model.id:
        return f"{checkbox}`{unit.file.name}`"
    opener = re.sub("[^*`\u3010]", "", index.text[model.opening.span.start : model.name_span.start])
    closer = opener[::-1].replace("\u3010", "\u3011")
    has_title = re.search(r"\w", index.text[model.name_span.end : model.opening.span.end])
    return f"{checkbox}{opener}{unit.id}{closer} {_title(unit) if has_title else ''}".rstrip()


def _title(unit: Unit) -> str:
    after_id = nfc(unit.file.text[unit.id_span.end : unit.title.end]).partition("\n")[0]
    return re.sub(rf"^[\s*\]\u3011.:\uff1a{DASHES}]+", "", after_id).strip()
