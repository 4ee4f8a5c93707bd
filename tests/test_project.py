"""What must hold of the repository itself."""

import ast
import graphlib
import re
import subprocess
import sys
import tomllib
from unittest import mock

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
    "proposals",
    "rules",
    "engine",
    "output",
    "commands",
]
# These list the package's own files, or run before there is a snapshot.
READS_THE_DISK = {"registry.py", "prefilter.py"}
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


def modules_imported_by(path):
    """At run time, lazily or not. What only the type checker imports is left out."""
    pending = [ast.parse(path.read_bytes())]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            pending += ast.iter_child_nodes(node)


def test_every_folder_is_a_layer():
    assert sorted(path.parent.name for path in ROOT.glob("linter/mindlint/*/__init__.py")) == sorted(LAYERS)
    assert re.findall(r"(?m)^\| `(\w+)/` \|", (ROOT / "docs/architecture.md").read_text("utf-8")) == LAYERS


def test_no_import_goes_in_a_circle():
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts[1:]): path for path in SOURCES}
    graph = {name: set(modules_imported_by(path)) & modules.keys() for name, path in modules.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(modules)


def test_what_judges_a_file_reads_only_through_the_snapshot():
    """Anything else would not be recorded, and a kept result would miss its change."""
    unrecorded = re.compile(r"tree\.disk\b|\bdb\.git\b|\bopen\(|\bos\.(?!sep)|\.today\(\)(?<!db\.today\(\))|\.now\(\)")
    judging = LAYERS[LAYERS.index("markdown") : LAYERS.index("engine")]
    paths = [path for layer in judging for path in ROOT.glob(f"linter/mindlint/{layer}/**/*.py")]
    assert {path.name for path in paths if unrecorded.search(path.read_text())} <= READS_THE_DISK


def test_a_replayed_run_imports_no_rule_and_no_parser(repo):
    code = "import sys; from mindlint.commands.main import main; main(['check']); print(*sys.modules)"
    repo.write({"CLAUDE.md": "[a](gone.md)\n"})
    with mock.patch("mindlint.system.disk.Disk.is_settled", return_value=True):
        repo.run()
    done = subprocess.run([sys.executable, "-c", code], cwd=repo.root, capture_output=True, check=True)
    assert b"gone.md does not exist" in done.stdout
    assert not set(done.stdout.decode().split()) & {"markdown_it", "mindlint.rules", "mindlint.db.snapshot"}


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
    assert not loaded & {"pygls", "msgspec", "pathspec", "regex", "yaml", "filelock", "subprocess", "argparse"}
    assert not loaded & {"mindlint.harnesses.table", "mindlint.secrets.values"}
