"""The files that are made from the code. `make docs` writes them, and a test holds them fresh."""

import json
from pathlib import Path

from mindlint.config.schema import json_schema
from mindlint.harnesses.registry import editor_patterns, index
from mindlint.output.rule_page import rule_page
from mindlint.rules import registry
from tests.support.harness_page import harness_page

ROOT = Path(__file__).resolve().parents[2]
_OPENING = """\
# Rules

<!-- Generated from the rules by `make docs`. Every example here runs as a test. -->
<!-- mindlint: disable-file secret -->

`mindlint rule NAME` prints the same. A team's own fences, `fence/<name>`, are in [packs.md](packs.md#fences).

| Rule | Level | Reports |
|---|---|---|
"""


def _lua_list(patterns):
    rows = "".join(f"  '{pattern}',\n" for pattern in patterns)
    return f"-- Generated from the harnesses' tables by `make docs`.\nreturn {{\n{rows}}}\n"


def generated():
    rules = [registry.load(name) for name in registry.rule_names()]
    rows = "".join(f"| [{r.name}](#{r.name.replace('/', '')}) | {r.level} | {r.summary} |\n" for r in rules)
    return {
        "docs/rules.md": _OPENING + rows + "".join(f"\n{rule_page(rule)}\n" for rule in rules),
        "editors/mindlint.schema.json": json.dumps(json_schema(), indent=2) + "\n",
        "docs/harnesses.md": harness_page(),
        "editors/vscode/src/patterns.json": json.dumps(editor_patterns(), indent=2) + "\n",
        "editors/nvim/lua/mindlint/patterns.lua": _lua_list(editor_patterns()),
        "linter/mindlint/data/harness-index.json": json.dumps(index(), indent=2) + "\n",
    }


if __name__ == "__main__":
    for name, text in generated().items():
        (ROOT / name).write_bytes(text.encode())
