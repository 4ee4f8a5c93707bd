"""A harness's own config as it is parsed, and what a project sets in it."""

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.table import Setting, Syntax
from mindlint.syntax.values import MalformedError, Value
from mindlint.text.span import Span


@query
def values_of(db: Snapshot, setting: Setting | None) -> list[str]:
    """The setting's one value, or those of its list. There are none where it is not set or does not parse."""
    if setting is None:
        return []
    for path in setting.files:
        file = db.readable(path)
        is_named = file is not None and setting.key.rpartition(".")[2] in file.text  # most need no parser
        if file and is_named and (value := leniently_parsed(file).at(setting.key)):
            return [item.text for item in value.items or [value] if item.text]
    return []


@query
def parsed(file: File, syntax: Syntax) -> Value | MalformedError:
    try:
        if syntax == "toml":
            from mindlint.syntax.toml_tree import parse_toml

            return parse_toml(file.text)
        from mindlint.syntax.json_tree import parse_json

        return parse_json(file.text, comments=syntax != "json", trailing_commas=syntax == "jsonc")
    except MalformedError as error:
        return error.with_traceback(None)


def leniently_parsed(file: File) -> Value:
    """A file that has only a comment or a comma too many is still read. One that is beyond that is empty."""
    value = parsed(file, "toml" if file.name.endswith(".toml") else "jsonc")
    return Value(Span(0, 0), pairs=[]) if isinstance(value, MalformedError) else value
