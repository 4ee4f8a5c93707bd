"""A harness's JSON or TOML that it cannot parse, or a local path in it that is gone.

A harness drops such a file whole, with its permissions and hooks. Comments, trailing commas and a byte order mark
are a fault only where that harness refuses them.

The paths are those of a marketplace's plugins, of a plugin's skills, commands, agents and hooks, and the script and
working folder of an MCP server. One that git ignores, such as a build's output, may be absent. A server's
path in a folder that the project never had is a warning.

This is no schema validator: an unknown key is never a finding.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.harnesses.table import Syntax
from mindlint.references.configs import component_paths, plugin_sources, reader_of, sections, server_needs
from mindlint.references.launches import Need
from mindlint.rules._config_paths import missing_path, placed
from mindlint.rules.base import Finding, rule
from mindlint.scope.harness_settings import parsed
from mindlint.syntax.values import MalformedError
from mindlint.system.paths import is_markdown, joined, relative
from mindlint.text.span import Span

_SETTINGS = ".claude/settings.json"
_WHAT_IT_TAKES = {
    "json": "it takes strict JSON, with no comment or trailing comma",
    "json-comments": "it takes JSON with comments, but no trailing comma",
}


@rule(bad={_SETTINGS: '{"model": "opus",}\n'}, good={_SETTINGS: '{"model": "opus"}\n'})
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if is_markdown(file.path) or not (reader := reader_of(db, file)):
        return
    harness, syntax = reader.harness.title, reader.row.syntax
    if fault := _malformed(file, syntax, harness):
        yield fault
    if reader.row.trips_on_bom and file.source.has_bom:
        message = f"{harness} cannot parse this file: it starts with a byte order mark"
        yield Finding(file.source.line_span(1), message, "save it as UTF-8 without a BOM", key="BOM")
    sources = plugin_sources(db, file)
    yield from filter(None, (missing_path(db, one, "the plugin's source", "it cannot be installed") for one in sources))
    for section in sections(db, file):
        found = [_malformed(section.file, syntax, harness)] if section.named_by else []
        for key, path in component_paths(section):
            if path.written.rstrip("/") not in section.config.boilerplate or db.history.deletion(path.path):
                found.append(missing_path(db, path, f"the plugin's `{key}` path", f"{harness} cannot load it"))
        for name, need in server_needs(section):
            found.append(_missing_for_a_server(db, name, need))
        yield from (placed(section, finding) for finding in found if finding)


def _missing_for_a_server(db: Snapshot, name: str, need: Need) -> Finding | None:
    """A path in a folder that the project never had may be built, installed, or left for the user to fill in."""
    what, path = "folder" if need.use == "folder" else "program", need.reference.path
    finding = missing_path(db, need.reference, f"the `{name}` server's {what}", "the server cannot start")
    top, slash, _ = relative(path, need.reference.start).partition("/")
    folder = joined(need.reference.start, top)
    is_foreign = finding and slash and folder and not db.tree.exists(folder) and not db.history.deletion(path)
    return finding._replace(severity="warning") if finding and is_foreign else finding


def _malformed(file: File, syntax: Syntax, harness: str) -> Finding | None:
    """An empty file loses nothing by being dropped."""
    if not file.text.strip() or not isinstance(error := parsed(file, syntax), MalformedError):
        return None
    start = min(error.offset, len(file.text.rstrip()) - 1)
    is_only_lenient = syntax != "toml" and not isinstance(parsed(file, "jsonc"), MalformedError)
    advice = _WHAT_IT_TAKES[syntax] if is_only_lenient else "nothing in the file takes effect"
    return Finding(Span(start, start + 1), f"{harness} cannot parse this file: {error.cause}", advice, key="")
