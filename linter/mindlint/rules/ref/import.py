"""An import that won't load: `@path`, or Kiro's `#[[file:path]]`.

The harness says nothing, and the agent works without those instructions. In Claude Code an import starts from
the importing file, ends at a space that has no backslash before it, fails in quotes or with `:` or `,` right
after it, and is followed for four hops. docs/harnesses.md has the other harnesses. Where one does not document
how it reads them, the finding is a warning. A `CLAUDE.md` that holds only a file's name is a symlink that was
checked out as text, as on Windows. Handles, npm scopes, addresses and folders are not imports.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.front_matter import entries
from mindlint.references.links import ImportReference
from mindlint.references.suggestions import likely_meant
from mindlint.rules.base import Finding, Fix, Severity, rule
from mindlint.rules.ref._pointing import with_suggestion
from mindlint.scope.imports import Import, ImportChain, imports_of, reading_of
from mindlint.scope.readers import readers_of
from mindlint.system.paths import joined
from mindlint.text.span import Edit, Span

_STYLE = {"docs/style.md": "# Style\n"}


@rule(
    bad={"CLAUDE.md": "Read @docs/style.md, then start.\n", **_STYLE},
    good={"CLAUDE.md": "Read @docs/style.md and then start.\n", **_STYLE},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not file.markdown:
        return
    yield from _symlink_as_text(db, file)
    reading = reading_of(db, file.path) if "@" in file.text or "#[[" in file.text else None
    if reading is None or reading.hops_left < 0:
        return
    for found in imports_of(db, file):
        if finding := _fault(db, file, reading, found):
            yield finding if reading.is_certain else finding._replace(severity=finding.severity or "warning")


def _fault(db: Snapshot, file: File, reading: ImportChain, found: Import) -> Finding | None:
    if found.state == "missing":
        return _missing(db, file, found)
    if found.state != "loads":
        return _misspelt(file, reading, found)
    onward = reading_of(db, found.target)
    if reading.is_certain and (onward.hops_left if onward else reading.hops_left - 1) < 0:
        message = f"{found.target} is imported too many hops from the first file, and is not loaded"
        return Finding(found.span, message, "import it from a file nearer the top")
    return None


def _misspelt(file: File, reading: ImportChain, found: Import) -> Finding:
    """For an import whose file exists."""
    lost, path = f"so {reading.harness.title} does not load {found.target}", found.path_span.of(file.text)
    if found.state == "cut by punctuation":
        mark = file.text[found.span.end]
        fix = Fix("Put a space after the path", [Edit(Span(found.span.end, found.span.end), " ")], safe=True)
        message = f"the `{mark}` right after this import becomes part of the path, {lost}"
        return Finding(found.span, message, "put a space after the path", fix)
    cause = "a path in quotes is no import" if found.state == "quoted" else "an import ends at the first space"
    if " " in path and not reading.syntax.escapes_spaces:
        return Finding(found.span, f"{cause}, {lost}", "rename the file or folder so that its path has no space")
    respelt = "@" + path.replace("\\ ", " ").replace(" ", "\\ ")
    advice = "put a backslash before each space, and no quotes" if " " in path else "take the quotes off"
    return Finding(found.span, f"{cause}, {lost}", advice, Fix(f"Write {respelt}", [Edit(found.span, respelt)]))


def _missing(db: Snapshot, file: File, found: Import) -> Finding | None:
    if db.tree.is_ignored(found.target) or db.tree.is_out_of_sight(found.target):
        return None
    message, from_root = f"the import {found.target} does not exist", joined("", found.path_span.of(file.text))
    reference = ImportReference(file, found)
    if from_root and not db.tree.in_other_case(found.target) and db.tree.exists(from_root):
        advice = f"an import starts from its own file's folder; {from_root} is at the root"
        edits = reference.respell(db, from_root)
        fix = Fix(f"Import {from_root}", edits) if edits else None
        return Finding(found.span, message, advice, fix, severity=_if_loaded_anyway(db, from_root))
    finding, meant = Finding(found.span, message), likely_meant(db, found.target)
    return with_suggestion(db, finding, reference, found.target, meant) if meant else finding


def _if_loaded_anyway(db: Snapshot, path: str) -> Severity | None:
    """The level of a failed import of a rule. Nothing is lost if that loads in every session by itself."""
    rules = [match.row for match in readers_of(db, path) if match.row.kind == "rule"]
    scopings = [row.front_matter.scoping for row in rules if row.front_matter and row.front_matter.scoping]
    keys = entries(file) if (file := db.readable(path)) else {}
    if any(scoping.without_globs == "always" and scoping.globs not in keys for scoping in scopings):
        return "info"
    return "warning" if rules else None


def _symlink_as_text(db: Snapshot, file: File) -> Iterator[Finding]:
    name = file.text.strip()
    target = joined(file.folder, name) if name and len(name) < 300 and "\n" not in name and name[0] != "@" else None
    if target and db.tree.file_at(target) and _follows_imports(db, file):
        span = Span(0, len(name)).shifted(file.text.index(name))
        yield Finding(
            span,
            f"this file holds only the name {name}, like a symlink checked out on Windows, so nothing is loaded",
            f"make it a plain file that holds `@{name}`",
            Fix("Make it an import", [Edit(span, f"@{name}")]),
        )


def _follows_imports(db: Snapshot, file: File) -> bool:
    return any(match.row.imports and match.row.kind == "instructions" for match in readers_of(db, file.path))
