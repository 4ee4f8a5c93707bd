"""What must hold of the repository itself."""

import ast
import subprocess
import sys
import tomllib

import pytest

from mindlint.config.schema import json_schema
from tests.support.corpus import CORPUS
from tests.support.generated import ROOT, generated
from tests.support.sessions import session

LAYERS = [
    "text",
    "syntax",
    "secrets",
    "config",
    "system",
    "db",
    "markdown",
    "harnesses",
    "scope",
    "references",
    "sessions",
    "packs",
    "constants",
    "rules",
    "engine",
    "output",
    "commands",
]
SOURCES = sorted([*ROOT.glob("linter/**/*.py"), *ROOT.glob("lsp/**/*.py")])
ONLY_IMPORTER = {
    "markdown_it": "syntax",
    "yaml": "syntax",
    "pygls": "protocol",
    "lsprotocol": "protocol",
    "subprocess": "system",
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")


def test_each_layer_imports_only_those_before_it():
    for path in ROOT.glob("linter/mindlint/*/**/*.py"):
        layer = path.relative_to(ROOT).parts[2]
        used = {parts[1] for parts in imports_of(path) if parts[0] == "mindlint" and parts[1:]} & set(LAYERS)
        assert used <= set(LAYERS[: LAYERS.index(layer) + 1]), path


def test_each_library_has_one_importer():
    for path in SOURCES:
        for parts in imports_of(path):
            assert ONLY_IMPORTER.get(parts[0], path.parent.name) == path.parent.name, path


def test_the_source_is_ascii():
    assert [path for path in SOURCES if not path.read_bytes().isascii()] == []


@pytest.mark.parametrize("name", generated())
def test_generated_files_are_fresh(name):
    assert (ROOT / name).read_text("utf-8") == generated()[name], "run `make docs`"


def test_the_schema_takes_real_configs_and_refuses_a_typo():
    jsonschema = pytest.importorskip("jsonschema", exc_type=ImportError)  # it does not load under Wine
    for path in CORPUS.glob("*/now/mindlint.toml"):
        jsonschema.validate(tomllib.loads(path.read_text("utf-8")), json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"pack": [{"fiels": []}]}, json_schema())


def test_mind_check_imports_no_slow_library(repo):
    code = "import sys; from mindlint.commands.main import main; main(['mind-check', '--session', '3']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=repo.write(session()).root, capture_output=True, check=True)
    loaded = set(done.stdout.decode().split())
    assert "markdown_it" in loaded
    assert not loaded & {"pygls", "msgspec", "pathspec", "regex", "yaml", "wcwidth", "filelock", "subprocess"}
