"""`mindlint init`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mindlint.commands.kit import install_kit
from mindlint.commands.locating import open_snapshot, say, targets
from mindlint.config.places import CONFIG_NAMES
from mindlint.db.paths import is_markdown
from mindlint.db.snapshot import Snapshot
from mindlint.errors import StateError, UsageError
from mindlint.scope.files import packs_holding, role_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.secrets.redaction import hide_secrets
from mindlint.system.writing import create
from mindlint.text.words import data_text, plural

if TYPE_CHECKING:
    from mindlint.packs.inference import Inferred


def run(options: Namespace) -> int:
    db = open_snapshot(options, options.paths)
    if not options.session:
        return _write_config(db, options.paths)
    if options.paths:
        raise UsageError("--session takes no paths")
    return install_kit(db, options.lang)


def _write_config(db: Snapshot, given: list[str]) -> int:
    from mindlint.packs.inference import infer_packs

    if db.settings.path:
        raise StateError(db.settings.path, "a config exists already, and is never overwritten")
    paths = [path for path in targets(db, given, everything=bool(given))[0] if is_markdown(path)]
    paths = [p for p in paths if (given or _may_hold_prompts(db, p)) and not packs_holding(db, p)]
    found = list(infer_packs(db, [file for file in map(db.readable, paths) if file]))
    tables = "".join("\n".join(_pack_lines(pack)) + "\n\n" for pack in found)
    text = data_text("starter.toml").replace("# <packs>\n", hide_secrets(tables))
    if not create(db.root, CONFIG_NAMES[0], text.encode(errors="replace")):
        raise StateError(CONFIG_NAMES[0], "something of that name exists already, and is never overwritten")
    say(f"Wrote {CONFIG_NAMES[0]}.")
    for pack in found:
        say(f"Found the pack {pack.table.name}: {plural(pack.units, 'unit')} in {pack.table.files[0]}.")
    if not found:
        where = "there" if given else "in the agent files; `mindlint init PATH` looks in a plan or a folder"
        say(f"Found no pack {where}. The file shows how to declare packs, constants and fences.")
    return 0


def _may_hold_prompts(db: Snapshot, path: str) -> bool:
    """Numbered entries in a skill are a catalogue to look things up in, not work to do."""
    in_skill = skill_folder(path, db.tree.exists) is not None and "prompts/" not in path
    return role_of(db, path) == Role.INSTRUCTION and not in_skill


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _pack_lines(pack: "Inferred") -> Iterator[str]:
    table = pack.table
    yield f"# {plural(pack.units, 'unit')}. At least four in five have each of these fields."
    yield "[[pack]]"
    yield from (f"{key} = {_toml(getattr(table, key))}" for key in ("name", "files", "unit"))
    yield f"id = '{table.id}'"
    yield "fields = ["
    yield from (f"    {_toml(name)}," for name in table.fields)
    yield from (f"    # {_toml(name)},  # at least half have this one" for name in pack.common_fields)
    yield "]"
    for key in ("depends", "before", "include", "index", "boundary"):
        if value := getattr(table, key):
            yield f"{key} = {_toml(value)}"
    if pack.missing_include:
        yield f"# include = {_toml(pack.missing_include)}  # the units name this file, which was not found"
