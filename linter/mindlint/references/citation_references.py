"""A citation as a reference: to the lines where the cited code is now."""

from collections.abc import Iterator

from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.snapshot import Snapshot
from mindlint.references.citations import IN_TEXT, Citation, citations
from mindlint.references.drift import drifts, pinned_commit, resolve_citation
from mindlint.references.path_mentions import PathMention
from mindlint.references.reference import Resolution
from mindlint.scope.files import speaks_of_now
from mindlint.text.span import Edit, Span


class CitationReference(PathMention):
    """A `file:line`. Its target is the path, which for a bare `:342` is that of the citation before it."""

    kind = "citation"

    def __init__(self, file: File, citation: Citation) -> None:
        super().__init__(file, citation.span, citation.path, citation.numbers)
        self.citation = citation

    def resolve(self, db: Snapshot) -> Resolution:
        resolution = resolve_citation(db, self.file, self.citation)
        return resolution._replace(place=next(self.places(db), None))

    def places(self, db: Snapshot) -> Iterator[Span | None]:
        """For each of its ranges, the lines where that code is now. None for one that is past the end."""
        file = self.file
        if not (target := db.readable(resolve_citation(db, file, self.citation).found or "")):
            return
        follows = speaks_of_now(db, file.path) and not pinned_commit(file)
        moved = {drift.lines: drift.now for drift in drifts(db, file, self.citation, target.path)} if follows else {}
        for lines in self.citation.ranges:
            first, last = moved.get(lines) or (lines.first, max(lines.first, lines.last))
            is_there = 0 < first <= target.source.line_count
            yield Span(target.source.line_span(first).start, target.source.line_span(last).end) if is_there else None

    def respell(self, db: Snapshot, path: str, folder: str | None = None) -> list[Edit] | None:
        """In a link, or after another citation, the path is not its own to change."""
        mention = cited_path(self.file, self.citation)
        return mention.respell(db, path, folder) if mention else []


def cited_path(file: File, citation: Citation) -> PathMention | None:
    """The citation's path as a mention, unless a link or another citation answers for it."""
    is_its_own = citation.place == IN_TEXT and citation.names_its_file
    return PathMention(file, citation.path, citation.path) if is_its_own else None


@query
def citation_references(file: File) -> list[CitationReference]:
    return [CitationReference(file, citation) for citation in citations(file)]
