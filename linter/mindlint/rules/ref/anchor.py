"""A `#fragment` that its markdown target does not have.

Anchors are GitHub's slugs of the headings, a heading's own `{#id}`, and HTML ids. They match in any letter
case, percent-encoded or not. A fix is offered only for a heading that has the same words, give or take a slip
or a few more. One that differs only in its hyphens, its accents, its number, a closing tag or its language is a
warning: a click fails, but an agent finds it. A table of contents full of those gets one finding.
"""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.fences import swallowed_titles
from mindlint.markdown.headings import Anchor, Slugger, anchor_key, anchors
from mindlint.markdown.links import unquoted
from mindlint.references.links import LinkReference, anchors_of, link_references
from mindlint.references.wording import is_example, is_in_a_sample, is_out_of_the_text
from mindlint.rules.base import Finding, Fix, Related, rule
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role
from mindlint.system.paths import upward
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit
from mindlint.text.words import bare, nearest, nfc, one_slip_apart

# The top, line numbers, text fragments, footnotes, and the routes of a single-page site.
_NEEDS_NO_HEADING = lazy(
    r"(?i:top|readme)$|L[0-9]+(?:C[0-9]+)?(?:-L?[0-9]+(?:C[0-9]+)?)?$|.*:~:|(?:user-content-)?fn(?:ref)?[-:]|[/!]"
)
_NUMBER_OR_TAG = lazy(r"\A[# ]*+[0-9][0-9.]*+\)? |[(\[\uff08][^()\[\]\uff08\uff09]*+[)\]\uff09]\Z")
_SITE_MARKS = ("mkdocs.y", "zensical.toml", ".vitepress", ".vuepress", "navigation.yml", "docs.json", "mint.json")
_FEWEST_IN_CONTENTS = 5
_MOST_SUGGESTIONS = 50  # each reads every heading


@rule(
    bad={"AGENTS.md": "See [rollback](#rolback).\n\n## Rollback\n"},
    good={"AGENTS.md": "See [rollback](#rollback).\n\n## Rollback\n"},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not file.markdown:
        return
    dead = list(_dead_anchors(db, file))
    contents = {link: meant for link, other in dead if other is file and (meant := _evidently_meant(link, file))}
    if len(contents) >= _FEWEST_IN_CONTENTS:
        yield _table_of_contents(file, contents)
        dead = [(link, other) for link, other in dead if link not in contents]
    for count, (link, other) in enumerate(dead):
        fragment = link.destination.fragment
        message = f"{'this file' if other is file else other.path} has no anchor #{unquoted(fragment)}"
        finding = Finding(link.span, message, key=link.link.target.of(file.text))
        evident = _evidently_meant(link, other) if count < _MOST_SUGGESTIONS else None
        if count < _MOST_SUGGESTIONS and (near := evident or _likely_meant(fragment, anchors(other))):
            fix = Fix(f"Link to #{near.name}", [Edit(link.destination.fragment_span, near.name)])
            related = Related(other, near.span, "the nearest anchor")
            finding = finding._replace(help=f"it has #{near.name}", fix=fix, related=(related,))
            if evident or _letters(fragment) == _letters(near.name) or near.name.startswith(f"{fragment}-"):
                finding = finding._replace(severity="warning")
        elif other is not file:
            finding = finding._replace(related=(Related(other, other.source.line_span(1), "the file"),))
        yield finding


def _table_of_contents(file: File, meant: dict[LinkReference, Anchor]) -> Finding:
    """One finding for many links that all miss their headings in the same small way."""
    first = next(iter(meant))
    message = f"this file has no anchor #{unquoted(first.destination.fragment)}"
    message += f"; the same goes for {len(meant) - 1} more links"
    fix = Fix(
        "Link each to its heading", [Edit(link.destination.fragment_span, near.name) for link, near in meant.items()]
    )
    key = first.link.target.of(file.text)
    return Finding(first.span, message, f"it has #{meant[first].name}", fix, key=key, severity="warning")


def _dead_anchors(db: Snapshot, file: File) -> Iterator[tuple[LinkReference, File]]:
    for link in link_references(file):
        fragment = link.destination.fragment
        if not fragment or _NEEDS_NO_HEADING.match(fragment):
            continue
        path = link.resolve_file(db).found
        other = file if path == file.path else db.readable(path or "")
        if not other or (known := anchors_of(other)) is None or anchor_key(fragment) in known:
            continue
        if is_out_of_the_text(file, link.span) or _is_site_anchor(db, file, fragment, other):
            continue
        if is_in_a_sample(file, link.span) and is_example(file, link.span):
            continue
        if anchor_key(fragment) not in _swallowed_anchors(other):
            yield link, other


def _evidently_meant(link: LinkReference, other: File) -> Anchor | None:
    """The one heading that the fragment names less its number or tag, or else that the label names.

    The label counts where it is a translation, or where the fragment is only a number.
    """
    fragment, label = _letters(link.destination.fragment), link.span.of(link.file.text).partition("](")[0]
    titles = _plain_titles(other)
    is_translated = fragment.isascii() and not label.isascii()
    found = titles.get(fragment) or (titles.get(_letters(label)) if is_translated or fragment.isdecimal() else None)
    return found[0] if found and len(found) == 1 else None


@query
def _plain_titles(file: File) -> dict[str, list[Anchor]]:
    """The headings' anchors by the letters of their titles, less a number or a closing tag such as `(beta)`."""
    titles: dict[str, list[Anchor]] = {}
    for anchor in anchors(file).values():
        titles.setdefault(_letters(_NUMBER_OR_TAG.sub("", anchor.span.of(file.text))), []).append(anchor)
    return titles


def _likely_meant(fragment: str, known: dict[str, Anchor]) -> Anchor | None:
    """The nearest anchor, unless it only looks alike, as "registration" and "migration" do."""
    near = nearest(anchor_key(fragment), known)
    if not near:
        return None
    wanted, found = bare(anchor_key(fragment)), bare(near)
    fewer, more = sorted(([word for word in text.split() if not word.isdigit()] for text in (wanted, found)), key=len)
    has_each_word = all(any(_is_same_word(word, other) for other in more) for word in fewer)
    is_told_by_number = len(more) < 2 and all(any(map(str.isdigit, text.split())) for text in (wanted, found))
    return known[near] if _letters(fragment) == _letters(near) or (has_each_word and not is_told_by_number) else None


def _letters(anchor: str) -> str:
    return bare(anchor_key(anchor)).replace(" ", "")


def _is_same_word(a: str, b: str) -> bool:
    return a.startswith(b) or b.startswith(a) or (len(a) > 3 and one_slip_apart(a, b))


def _is_site_anchor(db: Snapshot, file: File, fragment: str, other: File) -> bool:
    """Whether a site generator would make it. They join runs of hyphens, and drop accents."""
    if role_of(db, file.path) not in (Role.DOC, Role.RECORD) or not _is_in_a_site(db, file.folder):
        return False
    return bare(unquoted(fragment)) in _bare_anchors(other)


@query
def _swallowed_anchors(file: File) -> set[str]:
    """Those of the headings that a slipped fence has turned into code, which `text/unclosed-fence` reports."""
    return {anchor_key(Slugger().slug(nfc(title.of(file.text)))) for title in swallowed_titles(file)}


@query
def _bare_anchors(file: File) -> set[str]:
    return set(map(bare, anchors(file)))


@query
def _is_in_a_site(db: Snapshot, folder: str) -> bool:
    return bool(folder) and any(name.startswith(_SITE_MARKS) for up in upward(folder) for name in db.tree.names_in(up))
