"""A relative link, image or definition with no target.

Letter case counts on every system, and `/x` starts at the root. A target that is only a word, such as
`thumbnail_url`, needs the evidence that `ref/path` does. In memory files, a `[[wiki link]]` must match a
file's name or its front-matter `name`. In a skill's subfolder, a link that resolves only from the skill's own
folder is a warning.
"""

import re
from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.paths import joined, relative
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.links import Destination, Link, destination, links, wiki_links
from mindlint.references.evidence import Successor, dead_path, nearly_named, successor, what_became_of
from mindlint.references.resolver import resolve_link, resolve_mention, resolve_wiki_link
from mindlint.rules.base import Finding, Fix, rule
from mindlint.rules.renumbering import with_citations_mended
from mindlint.scope.files import role_of
from mindlint.scope.roles import Role, skill_folder
from mindlint.text.span import Edit
from mindlint.text.words import nfc

_SETUP = {"docs/setup.md": "# Setup\n"}


@rule(
    bad={"CLAUDE.md": "See [setup](docs/install.md).\n", **_SETUP},
    good={"CLAUDE.md": "See [setup](docs/setup.md).\n", **_SETUP},
)
def check(file: File, db: Snapshot) -> Iterator[Finding]:
    if not file.markdown:
        return
    for link in links(file):
        target = destination(file, link)
        resolution = resolve_link(db, file, target.path)
        if resolution.state == "missing" and _is_meant_as_a_file(db, file, target, resolution.path):
            yield _dead_link(db, file, link, target, resolution.path)
    for link in wiki_links(file) if role_of(db, file.path) == Role.MEMORY else ():
        if resolve_wiki_link(db, file, name := link.target.of(file.text)).state == "missing":
            yield Finding(link.span, f"no file is named {name}", "write that memory, or take the link out")


def _is_meant_as_a_file(db: Snapshot, file: File, target: Destination, path: str) -> bool:
    written = target.path
    if resolve_link(db, file, target.path_span.of(file.text)).found:
        return False  # `docs\_x.md`: markdown reads an escape where a separator was meant
    is_a_word = "." not in written and written[0] != "/" and written[-1] != "/"
    # A documentation site makes its own routes: `guide` or `guide.html` for guide.md, and `/guide` for who knows what.
    for_a_site = role_of(db, file.path) in (Role.DOC, Role.RECORD)
    if for_a_site and any(db.tree.exists(path.removesuffix(".html") + ending) for ending in (".md", ".mdx")):
        return False
    if for_a_site and written[0] == "/" and resolve_mention(db, file.folder, path).state != "missing":
        return False
    if is_a_word or (for_a_site and written[0] == "/" and not written.endswith(".md")):
        return dead_path(db, file, target.path_span) is not None
    return True


def _dead_link(db: Snapshot, file: File, link: Link, target: Destination, path: str) -> Finding:
    tree = db.tree
    skill = skill_folder(file.path, tree.exists)
    from_skill = joined(skill, target.path) if skill is not None and skill != file.folder else None
    if from_skill and tree.exists(from_skill):
        message = f"{target.path} resolves only from the skill's folder, not from this file's"
        fix = _pointing(db, file, target, Successor(from_skill, proven=True))
        advice = f"from here it is {relative(from_skill, file.folder)}"
        return Finding(link.span, message, advice, fix, key=target.path, severity="warning")
    now, hint = _likely_meant(db, path, joined("", target.path))
    fix = now and _pointing(db, file, target, now)
    return Finding(link.span, f"the link's target {target.path} does not exist", hint, fix, key=target.path)


def _likely_meant(db: Snapshot, path: str, from_root: str | None) -> tuple[Successor | None, str | None]:
    tree = db.tree
    if real := tree.in_other_case(path):
        return Successor(real, proven=True), f"it differs only in letter case from {real}"
    if known := what_became_of(db, path):
        return successor(db, nfc(path)), known
    if from_root and tree.exists(from_root):
        return Successor(
            from_root, proven=False
        ), f"a link starts from its own file's folder; {from_root} is at the root"
    namesakes = tree.ending_with(path.rpartition("/")[2])
    if near := nearly_named(db, path) or (namesakes[0] if len(namesakes) == 1 else None):
        return Successor(near, proven=False), f"did you mean {near}?"
    return None, "git ignores that path, so no other clone has it" if tree.is_ignored(path) else None


def _pointing(db: Snapshot, file: File, target: Destination, now: Successor) -> Fix | None:
    path = f"/{now.path}" if target.path[0] == "/" else relative(now.path, file.folder)
    if target.path.startswith("./") and path[0] != ".":
        path = f"./{path}"
    written = re.sub(r"[ ()<>#?%]", lambda match: f"%{ord(match.group()):02X}", path) + "/" * target.path.endswith("/")
    fix = Fix(f"Link to {path}", [Edit(target.path_span, written)], now.proven)
    return with_citations_mended(db, file, target.path_span.start, fix)
