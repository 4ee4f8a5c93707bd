"""Reading one value from its home: a key in JSON, TOML or YAML, or a name in code."""

from typing import NamedTuple

from mindlint.constants.literals import assignments
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.syntax.document import front_matter_span
from mindlint.syntax.values import MalformedError, Value
from mindlint.system.paths import joined
from mindlint.text.span import Span
from mindlint.text.words import did_you_mean


class NoValueError(Exception):
    """Says why a source gives no value."""


class Home(NamedTuple):
    """A constant's value, and where it is written."""

    value: str
    file: File | None = None  # None for a count of files, or their names
    span: Span = Span(0, 0)
    in_code: bool = False
    names: tuple[str, ...] = ()  # where the value is a list of them


def source_file(db: Snapshot, written: str) -> File:
    path = joined("", written.strip())
    file = db.readable(path) if path else None
    if not file:
        raise NoValueError(
            f"{written.strip()} {'cannot be read' if path and db.tree.exists(path) else 'does not exist'}"
        )
    return file


def value_at(db: Snapshot, source: str) -> Home:
    """The value that `FILE :: key` leads to. Raises `NoValueError`."""
    path, _, key = source.partition("::")
    file, key = source_file(db, path), key.strip()
    extension = file.name.rpartition(".")[2].lower()
    if extension in ("json", "toml", "yaml", "yml") or (file.markdown and front_matter_span(file.text)):
        return _from_tree(file, key, extension)
    found = next((assignment for assignment in assignments(file) if assignment.name == key), None)
    if not found:
        others = (assignment.name for assignment in assignments(file))
        raise NoValueError(f"{file.path} assigns no literal to `{key}`{did_you_mean(key, others)}")
    return Home(found.value, file, found.value_span, in_code=True)


def _from_tree(file: File, key: str, extension: str) -> Home:
    document: Value | None
    try:
        if extension == "json":
            from mindlint.syntax.json_tree import parse_json

            document = parse_json(file.text)
        elif extension == "toml":
            from mindlint.syntax.toml_tree import parse_toml

            document = parse_toml(file.text)
        else:
            from mindlint.syntax.yaml_tree import parse_yaml

            span = file.document.front_matter or Span(0, len(file.text))
            document = parse_yaml(span.of(file.text), span.start)
    except (MalformedError, LimitError) as error:
        raise NoValueError(f"{file.path} does not parse: {error.args[0]}") from None
    value = document.at(key) if document else None
    if not value:
        raise NoValueError(f"{file.path} has no key `{key}`")
    if value.text is None or (not value.quoted and value.text in ("", "null", "~")):
        raise NoValueError(f"`{key}` in {file.path} is not a single value")
    return Home(value.text, file, value.span)
