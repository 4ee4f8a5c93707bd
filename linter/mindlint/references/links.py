"""Links, wiki links and imports: the references that say exactly where they start from."""

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.errors import LimitError
from mindlint.markdown.headings import Anchor, anchor_key, anchors
from mindlint.markdown.links import Link, destination, links, wiki_links
from mindlint.references.reference import UNJUDGED, Reference, Resolution
from mindlint.references.resolver import bases, resolve_exactly, resolve_link, resolve_wiki_link, tail_of
from mindlint.references.spelling import as_link_target, spelled_like
from mindlint.scope.imports import Import, imports_of
from mindlint.system.paths import base_name, is_within, joined, parent_of, upward
from mindlint.text.lazy import lazy
from mindlint.text.span import Edit, Span
from mindlint.text.words import nfc

_LABEL_WORD = lazy(r"[^\s`*\[\]!:#]+")


class LinkReference(Reference):
    """A link, an image or a definition."""

    kind = "link"

    def __init__(self, file: File, link: Link) -> None:
        self.link, self.destination = link, destination(file, link)
        fragment = self.destination.fragment_span if self.destination.fragment else None
        super().__init__(file, link.span, self.destination.path_span, fragment)

    def resolve(self, db: Snapshot) -> Resolution:
        resolution = self.resolve_file(db)
        other = db.readable(resolution.path) if self.part_span and resolution.found else None
        anchor = (anchors_of(other) or {}).get(anchor_key(self.destination.fragment)) if other else None
        return resolution._replace(place=anchor.span) if anchor else resolution

    def resolve_file(self, db: Snapshot) -> Resolution:
        """Like `resolve`, without looking for the fragment."""
        written = self.destination.path
        if not self.destination.is_from_workspace or not written:
            return resolve_link(db, self.file, written)
        found = (resolve_exactly(db, path) for _, path in bases(self.file.folder, written.lstrip("/") or "."))
        missing = joined(self._workspace(), written.lstrip("/"))
        otherwise = UNJUDGED if missing is None else Resolution("missing", missing)
        return next((resolution for resolution in found if resolution.state != "missing"), otherwise)

    def _workspace(self) -> str:
        """The folder that Cursor has open, which is the one that holds `.cursor`."""
        holders = (folder for folder in upward(self.file.folder) if base_name(folder) == ".cursor")
        return parent_of(next(holders, ""))

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        """A label that shows the old path, or its end, changes with it."""
        written = self.destination.path
        if not written:
            return []
        base = self.file.folder if folder is None else folder
        if self.destination.is_from_workspace:
            base = self._workspace()
        text = spelled_like(written, path, base)
        edits = [] if nfc(text) == nfc(written) else [Edit(self.target_span, as_link_target(text))]
        return [*self._label_edits(self.resolve_file(db).path, path, text), *edits]

    def _label_edits(self, old_path: str, path: str, new_target: str) -> list[Edit]:
        text, edits = self.file.text, []
        if text[self.span.end - 1] != ")":
            return []  # a definition's label is its name
        for word in _LABEL_WORD.finditer(
            text, self.span.start, text.rfind("](", self.span.start, self.link.target_start)
        ):
            shown, tail = nfc(word[0]), tail_of(nfc(word[0]))
            if "." not in shown and "/" not in shown:
                continue
            if "/" in shown and shown == nfc(self.destination.path):
                new = new_target
            elif tail and f"/{old_path}".endswith(f"/{tail}") and not f"/{path}".endswith(f"/{tail}"):
                base = old_path.removesuffix(tail).rstrip("/") if "/" in tail else parent_of(path)
                new = spelled_like(shown, path, base if is_within(path, base) else "")
            else:
                continue
            if new != shown:
                edits.append(Edit(Span(*word.span()), new))
        return edits


class WikiLink(Reference):
    kind = "wiki link"

    def resolve(self, db: Snapshot) -> Resolution:
        return resolve_wiki_link(db, self.file, self.written)

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        name = self.written.strip()
        if not self.resolve(db).path.removesuffix(".md").lower().endswith(name.removesuffix(".md").lower()):
            return []  # it goes by the name in the front matter
        text = path if "/" in name else base_name(path)
        return self._rewritten(text if name.endswith(".md") else text.removesuffix(".md"))


class ImportReference(Reference):
    kind = "import"

    def __init__(self, file: File, found: Import) -> None:
        super().__init__(file, found.span, found.path_span)
        self._found = found

    def resolve(self, db: Snapshot) -> Resolution:
        return Resolution("missing" if self._found.state == "missing" else "found", self._found.target)

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        base = next(each for each in (self._found.base, folder, self.file.folder) if each is not None)
        text = spelled_like(self.written.replace("\\ ", " "), path, base)
        return self._rewritten(text.replace(" ", "\\ ") if self._found.escapes_spaces else text)


def anchors_of(file: File) -> dict[str, Anchor] | None:
    """None for a file that is no markdown, or is too costly to parse, which is reported on that file."""
    try:
        return anchors(file) if file.markdown else None
    except LimitError:
        return None


@query
def link_references(file: File) -> list[LinkReference]:
    return [LinkReference(file, link) for link in links(file)]


def wiki_link_references(file: File) -> list[WikiLink]:
    return [WikiLink(file, link.span, link.target) for link in wiki_links(file)]


def import_references(db: Snapshot, file: File) -> list[ImportReference]:
    return [ImportReference(file, found) for found in imports_of(db, file)]
