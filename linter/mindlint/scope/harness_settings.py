"""What a project sets in a harness's own config."""

from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.table import Setting
from mindlint.syntax.values import MalformedError, Value


@query
def values_of(db: Snapshot, setting: Setting | None) -> list[str]:
    """The setting's one value, or those of its list. There are none where it is not set or does not parse."""
    if setting is None:
        return []
    for path in setting.files:
        file = db.readable(path)
        is_named = file is not None and setting.key.rpartition(".")[2] in file.text  # most need no parser
        if file and is_named and (top := _parsed(path, file.text)) and (value := top.at(setting.key)):
            return [item.text for item in value.items or [value] if item.text]
    return []


def _parsed(path: str, text: str) -> Value | None:
    try:
        if path.endswith(".toml"):
            from mindlint.syntax.toml_tree import parse_toml

            return parse_toml(text)
        from mindlint.syntax.json_tree import parse_json

        return parse_json(text, comments=True, trailing_commas=True)
    except MalformedError:
        return None  # `agent/config` says why
