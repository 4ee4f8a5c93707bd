"""A `#fragment` that its markdown target does not have.

Anchors are GitHub's slugs of the headings, a heading's own `{#id}`, and HTML ids. They match in any letter
case, percent-encoded or not.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import upward
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.headings import Anchor, anchor_key, anchors
from mindlint.markdown.links import destination, links, unquoted
from mindlint.references.resolver import resolve_link
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.rules.renumbering import with_citations_mended
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit
from mindlint.text.words import bare, nearest

# The top, line numbers, text fragments, footnotes, and the routes of a single-page site.
_NEEDS_NO_HEADING = lazy(
    r"(?i:top|readme)$|L[0-9]+(?:C[0-9]+)?(?:-L?[0-9]+(?:C[0-9]+)?)?$|.*:~:|(?:user-content-)?fn(?:ref)?[-:]|[/!]"
)
_SITE_MARKS = ("mkdocs.y", "zensical.toml", ".vitepress", ".vuepress", "navigation.yml", "docs.json", "mint.json")
_MOST_SUGGESTIONS = 50


@rule(
    bad={"AGENTS.md": "See [rollback](#rolback).\n\n## Rollback\n"},
    good={"AGENTS.md": "See [rollback](#rollback).\n\n## Rollback\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    count = 0
    for link in links(file) if file.markdown else ():
        target = destination(file, link)
        if not target.fragment or _NEEDS_NO_HEADING.match(target.fragment):
            continue
        path = resolve_link(db, file, target.path).found
        other = file if path == file.path else db.readable(path) if path else None
        if (
            not other
            or not other.markdown
            or (known := _anchors(other)) is None
            or anchor_key(target.fragment) in known
        ):
            continue
        if _is_site_anchor(db, file, target.fragment, known):
            continue
        count += 1  # each suggestion reads every heading
        near = nearest(anchor_key(target.fragment), known) if count <= _MOST_SUGGESTIONS else None
        message = f"{'this file' if other is file else other.path} has no anchor #{unquoted(target.fragment)}"
        finding = Finding(link.span, message, key=link.target.of(file.text))
        if near:
            name, span = known[near]
            fix = with_citations_mended(
                db, file, link.target_start, Fix(f"Link to #{name}", [Edit(target.fragment_span, name)])
            )
            finding = finding._replace(
                help=f"it has #{name}", fix=fix, related=(Related(other, span, "the nearest anchor"),)
            )
        yield finding


def _is_site_anchor(db: Snapshot, file: File, fragment: str, known: dict[str, Anchor]) -> bool:
    """Site generators make their own slugs: they join runs of hyphens, and drop accents."""
    if role_of(db, file.path) not in (Role.DOC, Role.RECORD) or not _is_in_a_site(db, file.folder):
        return False
    return bare(unquoted(fragment)) in map(bare, known)


@query
def _is_in_a_site(db: Snapshot, folder: str) -> bool:
    return bool(folder) and any(name.startswith(_SITE_MARKS) for up in upward(folder) for name in db.tree.names_in(up))


def _anchors(file: File) -> dict[str, Anchor] | None:
    try:
        return anchors(file)
    except LimitError:
        return None  # reported on that file
