"""The config's JSON Schema, for completion in editors."""

from typing import Any

import msgspec

from mindlint.config.tables import TopTable


def json_schema() -> dict[str, Any]:
    schema = _without_nulls(msgspec.json.schema(TopTable))
    root = schema["$defs"].pop("TopTable")
    return {"$schema": "http://json-schema.org/draft-07/schema#", **root, "title": "mindlint", "$defs": schema["$defs"]}


def _without_nulls(node: Any) -> Any:
    """TOML has no null: a key that is None in Python is one that was left out."""
    if isinstance(node, list):
        return [_without_nulls(item) for item in node if item != {"type": "null"}]
    if isinstance(node, dict):
        return {key: _without_nulls(value) for key, value in node.items() if key != "default" or value}
    return node
