"""An `@path` import that won't load.

The harness says nothing, and the agent works without those instructions. An import starts from the importing
file, ends at a space, fails with `:` or `,` right after it, and is followed for four hops (five in Gemini
CLI). A `CLAUDE.md` that holds only a file's name is a symlink that was checked out as text, as on Windows.
Handles, npm scopes and addresses are not imports.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import joined
from mindlint.db.snapshot import Snapshot
from mindlint.references.evidence import what_became_of
from mindlint.rules.base import Finding, Fix, rule
from mindlint.scope.imports import Import, import_depths, imports_of
from mindlint.scope.roles import IMPORTERS
from mindlint.text.span import Edit, Span

_STYLE = {"docs/style.md": "# Style\n"}


@rule(
    bad={"CLAUDE.md": "Read @docs/style.md, then start.\n", **_STYLE},
    good={"CLAUDE.md": "Read @docs/style.md and then start.\n", **_STYLE},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if file.name in IMPORTERS:
        yield from _symlink_as_text(db, file)
    hops_left = import_depths(db).get(file.path) if file.markdown and "@" in file.text else None
    if hops_left is None or hops_left < 0:
        return
    for found in imports_of(db, file):
        if found.state != "loads":
            yield from _not_loading(db, file, found)
        elif import_depths(db).get(found.target, hops_left - 1) < 0:
            message = f"{found.target} is imported too many hops from the first file, and is not loaded"
            yield Finding(found.span, message, "import it from a file nearer the top")


def _not_loading(db: Snapshot, file: File, found: Import) -> Iterator[Finding]:
    if found.state == "cut by punctuation":
        mark = file.text[found.span.end]
        fix = Fix("Put a space after the path", [Edit(Span(found.span.end, found.span.end), " ")], safe=True)
        message = f"the `{mark}` right after this import becomes part of the path, so {found.target} is not loaded"
        yield Finding(found.span, message, "put a space after the path", fix)
    elif found.state == "cut by a space":
        message = f"an import ends at the first space, so {found.target} is not loaded"
        yield Finding(found.span, message, "rename the file or folder so that its path has no space")
    elif not db.tree.is_ignored(found.target) and not db.tree.is_out_of_sight(found.target):
        from_root = joined("", found.span.of(file.text)[1:])
        advice = what_became_of(db, found.target)
        if real := db.tree.in_other_case(found.target):
            advice = f"it differs only in letter case from {real}"
        elif from_root and db.tree.exists(from_root):
            advice = f"an import starts from its own file's folder; {from_root} is at the root"
        yield Finding(found.span, f"the import {found.target} does not exist", advice)


def _symlink_as_text(db: Snapshot, file: File) -> Iterator[Finding]:
    name = file.text.strip()
    target = joined(file.folder, name) if name and len(name) < 300 and "\n" not in name and name[0] != "@" else None
    if target and db.tree.file_at(target):
        span = Span(0, len(name)).shifted(file.text.index(name))
        yield Finding(
            span,
            f"this file holds only the name {name}, like a symlink checked out on Windows, so nothing is loaded",
            f"make it a plain file that holds `@{name}`",
            Fix("Make it an import", [Edit(span, f"@{name}")]),
        )
