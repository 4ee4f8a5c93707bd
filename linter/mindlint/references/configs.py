"""A harness's JSON or TOML file: its values, and the local paths of its plugin, marketplace and MCP entries."""

from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match, configs_of, harnesses
from mindlint.harnesses.table import Config
from mindlint.references.config_paths import ConfigPath, config_path
from mindlint.references.launches import Need, StartFolders, needs_of
from mindlint.scope.harness_settings import leniently_parsed
from mindlint.syntax.values import Value
from mindlint.system.paths import joined, path_in


class ConfigSection(NamedTuple):
    """A mapping that may hold hooks, servers and paths: a whole file, or one plugin of a marketplace."""

    file: File
    value: Value
    config: Config
    home: StartFolders
    named_by: ConfigPath | None = None  # for a file that is read only because a manifest names it


def reader_of(db: Snapshot, file: File) -> Match[Config] | None:
    """The harness that parses this file."""
    reader = next(iter(configs_of(file.path, db.tree.exists)), None)
    # Any program may have a `hooks/hooks.json` of its own.
    is_unproven = reader and reader.row.of == "plugin" and not is_plugin(db, reader.base)
    return None if is_unproven and '"hooks"' not in file.text else reader


def is_plugin(db: Snapshot, folder: str) -> bool:
    """Whether the folder has some harness's plugin manifest."""
    manifests = (
        row.glob for table in harnesses().values() for row in table.configs if row.of == "plugin" and row.paths
    )
    return any(db.tree.exists(path_in(folder, manifest)) for manifest in manifests)


def start_folders_of(db: Snapshot, base: str, *, in_plugin: bool) -> StartFolders:
    """Where the paths of a file start, given the folder at which its harness's glob starts."""
    folder, _, name = base.rpartition("/")
    if in_plugin and name.startswith(".") and not is_plugin(db, base):  # a harness's own folder is no plugin
        return StartFolders(None, folder if name.endswith("-plugin") else None)
    if in_plugin:
        return StartFolders(None, base)
    if not is_plugin(db, base):
        return StartFolders(base, None)
    return StartFolders(
        None if base else "", base
    )  # `.mcp.json` serves both, and the root may be a project and a plugin


def sections(db: Snapshot, file: File) -> list[ConfigSection]:
    """Those of a config, and of the files that it names for a plugin's hooks and servers."""
    if not (reader := reader_of(db, file)):
        return []
    config, value = reader.row, leniently_parsed(file)
    if config.of == "marketplace":
        listed = _listed_plugins(db, file, value, reader.base)
        own = [
            ConfigSection(file, entry, config, StartFolders(None, at.path))
            for entry, at in listed
            if db.tree.exists(at.path)
        ]
    else:
        own = [ConfigSection(file, value, config, start_folders_of(db, reader.base, in_plugin=config.of == "plugin"))]
    return [*own, *(named for section in own for named in _named_sections(db, section))]


def _named_sections(db: Snapshot, section: ConfigSection) -> Iterator[ConfigSection]:
    config = section.config
    for key, path in component_paths(section):
        file = db.readable(path.path) if key in (config.hooks, *config.servers) else None
        if file and file.name.endswith(".json") and not reader_of(db, file):
            own = config._replace(paths=(), servers=(key, "") if key in config.servers else ())
            yield ConfigSection(file, leniently_parsed(file), own, section.home, named_by=path)


def plugin_sources(db: Snapshot, file: File) -> list[ConfigPath]:
    """The folder of each local plugin of a marketplace."""
    reader = reader_of(db, file)
    if not reader or reader.row.of != "marketplace":
        return []
    return [source for _, source in _listed_plugins(db, file, leniently_parsed(file), reader.base)]


def _listed_plugins(db: Snapshot, file: File, marketplace: Value, base: str) -> Iterator[tuple[Value, ConfigPath]]:
    plugins, shared = marketplace.get("plugins"), marketplace.at("metadata.pluginRoot")
    # Harnesses differ on which sources start at `pluginRoot`, so either start will do.
    starts = [base, joined(base, shared.string)] if shared and shared.string else [base]
    for entry in plugins.children() if plugins else ():
        source = entry.get("source")
        if source and (kind := source.get("source")) and kind.text == "local":
            source = source.get("path")
        if not source or not (written := source.string) or written.startswith("git@"):
            continue
        if found := [path for start in starts if (path := config_path(file, source, written, start))]:
            likeliest = found[0 if written.startswith(".") else -1]
            yield entry, next((path for path in found if db.tree.exists(path.path)), likeliest)


def component_paths(section: ConfigSection) -> Iterator[tuple[str, ConfigPath]]:
    """The files and folders that a plugin lists as its skills, commands, hooks and so on, each with its key."""
    for key in section.config.paths:
        if given := section.value.at(key):
            for value in given.items or [given]:
                if value.string and (path := config_path(section.file, value, value.string, section.home.plugin)):
                    yield key, path


def server_needs(section: ConfigSection) -> Iterator[tuple[str, Need]]:
    """Each MCP or language server's name, with a path that it needs."""
    for key in section.config.servers:
        servers = section.value.get(key) if key else section.value
        for name, entry in (servers.pairs if servers else None) or ():
            for need in needs_of(section.file, entry, section.home, has_shell=False):
                yield name.text or "", need
