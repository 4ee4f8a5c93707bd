"""The budget's `tiep_reload.sources`: the files, and the parts of files, that a new window loads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.markdown.headings import Heading, headings, section_under
from mindlint.markdown.path_text import is_elsewhere
from mindlint.scope.session_layout import Session
from mindlint.sessions.budget import RELOAD_KEY, budget
from mindlint.sessions.versions import version
from mindlint.syntax.values import Value
from mindlint.system.paths import joined
from mindlint.text.lazy import lazy
from mindlint.text.span import Span
from mindlint.text.words import Words, nfc

SOURCES_KEY = f"{RELOAD_KEY}.sources"
_REMARK = lazy(r" (?:[(@]|[-\u2013\u2014] )(?=.{0,40}[0-9]).{1,60}$")
_VERSIONS_SEARCHED = 50  # a status file changes daily, and each resume would read all of its past


class ReloadSource(NamedTuple):
    entry: Span  # in the budget file
    written: str  # with the session's number in place of `<N>`
    path: str | None  # None for a URL, a glob, or a path outside the project
    part: str  # the words after `::`


class Reloaded(NamedTuple):
    source: ReloadSource
    file: File | None  # None where the agent has to follow the entry itself
    span: Span = Span(0, 0)


def source_list(db: Snapshot) -> Value | None:
    document = budget(db)
    return document.at(SOURCES_KEY) if document else None


def reload_sources(db: Snapshot, session: Session) -> Iterator[ReloadSource]:
    """Each entry that is a text, as it reads in this session."""
    listed = source_list(db)
    if not listed or not listed.items:
        return
    for entry in listed.items:
        if entry.quoted and entry.text:
            written, _, part = (piece.strip() for piece in entry.text.replace("<N>", session.number).partition("::"))
            yield ReloadSource(entry.span, written, None if is_elsewhere(written) else joined("", written), part)


def _plain(text: str) -> str:
    """The words of a title, without emoji, emphasis or a section's number."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"^\W*[0-9.]+[.)] ", "", nfc(text))))


def _readings(title: str) -> list[str]:
    """A title's words, with and without a last remark that has a number in it, such as a date, which changes."""
    return list(filter(None, (_plain(title), _plain(_REMARK.sub("", title)))))


def named_heading(file: File, part: str) -> Heading | None:
    """The heading whose text the part contains. Of several, the longest, and then the first."""
    wanted = _plain(part)
    titles = ((title, heading) for heading in headings(file) for title in _readings(heading.title(file)))
    fitting = [(title, heading) for title, heading in titles if Words([title]).first(wanted)]
    return max(fitting, key=lambda fit: len(fit[0]))[1] if fitting else None


def former_heading(db: Snapshot, path: str, part: str) -> tuple[str, str] | None:
    """The title that a recent version of the file had for this part, and the last commit that wrote such a version."""
    for change in db.history.changes_within(path, path)[: -_VERSIONS_SEARCHED - 1 : -1]:
        file = version(db, path, change.new_blob) if change.new_blob else None
        # Parsing costs far more than this look at the lines that could be headings.
        lines = re.findall(r"(?m)^ {0,3}#+ .*|^.+(?=\n {0,3}[-=]+ *$)", file.text) if file else []
        titles = Words(title for line in lines for title in _readings(line))
        if file and titles.first(_plain(part)) and (old := named_heading(file, part)):
            return old.title(file), change.commit
    return None


def to_reload(db: Snapshot, session: Session) -> list[Reloaded]:
    """What the sources name, in their order, less the mind file and whatever another source covers."""
    distinct = {
        (found.file, found.span) if found.file else (found.source.written, found.source.part): found
        for found in _named(db, session)
    }
    named = list(distinct.values())
    mind_path = db.tree.file_at(session.mind_path)

    def is_covered(found: Reloaded) -> bool:
        others = (other.span for other in named if other.file is found.file and other is not found)
        return any(span.start <= found.span.start and found.span.end <= span.end for span in others)

    return [found for found in named if not found.file or not (found.file.path == mind_path or is_covered(found))]


def _named(db: Snapshot, session: Session) -> Iterator[Reloaded]:
    for source in reload_sources(db, session):
        file = db.readable(source.path) if source.path else None
        if not file or file.source.first_bad_byte:
            yield Reloaded(source, None)
        elif not source.part or file.path == db.tree.file_at(session.mind_path):
            yield Reloaded(source, file, Span(0, len(file.text)))
        elif heading := named_heading(file, source.part):
            yield Reloaded(source, file, section_under(file, heading.start))
        else:
            yield Reloaded(source, None)
