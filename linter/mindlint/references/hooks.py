"""The scripts that hooks run, whether a config or a front matter declares them."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.registry import Match
from mindlint.harnesses.table import Config, Place
from mindlint.markdown.front_matter import entries
from mindlint.references.configs import (
    ConfigSection,
    component_paths,
    is_plugin,
    plugin_sources,
    sections,
    server_needs,
    start_folders_of,
)
from mindlint.references.launches import Need, StartFolders, is_switched_off, needs_of
from mindlint.references.reference import Reference
from mindlint.scope.readers import readers_of
from mindlint.syntax.values import MalformedError, Value
from mindlint.system.paths import upward


def hook_scripts(db: Snapshot, file: File) -> Iterator[tuple[ConfigSection, Need]]:
    for section in _front_matter(db, file) if file.markdown else sections(db, file):
        if hooks := section.value.get(section.config.hooks):
            yield from ((section, need) for need in _needs(section, hooks))


def config_references(db: Snapshot, file: File) -> list[Reference]:
    """Every path that the file's hooks, servers and plugins need."""
    found = [need.reference for _, need in hook_scripts(db, file)]
    if not file.markdown:
        found += plugin_sources(db, file)
        for section in sections(db, file):
            found += [path for _, path in component_paths(section)]
            found += [need.reference for _, need in server_needs(section)]
    return [reference for reference in found if reference.file is file]


def _front_matter(db: Snapshot, file: File) -> Iterator[ConfigSection]:
    """Its `hooks` key. Only that is parsed, since harnesses forgive other lines that are not YAML."""
    if "\nhooks:" not in file.text or not (entry := entries(file).get("hooks")):
        return
    places = (one for one in readers_of(db, file.path) if one.row.front_matter and "hooks" in one.row.front_matter.keys)
    if not (place := next(places, None)):
        return
    from mindlint.syntax.yaml_tree import parse_yaml

    try:
        value = parse_yaml(file.text[entry.key_span.start : entry.value_span.end], entry.key_span.start)
    except MalformedError:
        return  # `agent/frontmatter` reports it
    if value:
        yield ConfigSection(file, value, Config(place.row.glob, "json"), _home(db, file, place))


def _home(db: Snapshot, file: File, place: Match[Place]) -> StartFolders:
    """Outside a harness's own folder, only a manifest shows where the file's plugin starts."""
    if place.row.glob.startswith("."):
        return start_folders_of(db, place.base, in_plugin=False)
    return StartFolders(None, next((folder for folder in upward(file.folder) if is_plugin(db, folder)), None))


def _needs(section: ConfigSection, hooks: Value) -> Iterator[Need]:
    """Harnesses nest their entries differently, so any mapping at any depth may be one."""
    pending, seen = [hooks], set[Value]()
    while pending:
        value = pending.pop()
        if value in seen or is_switched_off(value):  # a YAML alias is shared
            continue
        seen.add(value)
        pending += reversed([child for child in value.children() if child.text is None])
        if value.pairs:
            yield from needs_of(section.file, value, section.home, has_shell=True)
