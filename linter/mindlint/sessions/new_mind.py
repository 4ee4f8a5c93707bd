"""The text of a new mind file, made from a template."""

from mindlint.db.snapshot import Snapshot
from mindlint.scope.session_layout import Session
from mindlint.sessions.items import NamedItem
from mindlint.sessions.mind import LETTERS, Mind
from mindlint.sessions.new_blocks import filled
from mindlint.syntax.document import Document
from mindlint.text.source import Source
from mindlint.text.span import Edit, Span
from mindlint.text.words import word_lists


def rendered(db: Snapshot, session: Session, template: Source) -> Source:
    """The template with its blanks filled in, saved as the template was."""
    return template.edited([Edit(Span(0, len(template.text)), filled(template.text, db, session.number))])


def with_own_block(db: Snapshot, source: Source) -> Source | None:
    """The file with the blank sections of its block 0 declared empty. None unless that is its only block."""
    mind = Mind(Document(source.text))
    if [block.number for block in mind.blocks] != [0]:
        return None
    empty = db.settings.vocabulary.written("empty", mind.language)[0]
    blank = (section.title.end for section in mind.blocks[0].sections.values() if not mind.content(section.body))
    return source.edited(Edit(Span(end, end), f"\n\n{empty}") for end in blank)


def with_empty_blocks(db: Snapshot, session: Session, source: Source) -> Source:
    """The file with blocks declared empty in place of its own: one for each pause so far, and at least one."""
    mind = Mind(Document(source.text))
    reason = word_lists()["joined-late"][mind.language] if session.pauses else ""
    numbers = reversed(range(max(session.pauses, 1)))
    blocks = "\n".join(empty_block(db, number, mind.language, reason) for number in numbers)
    header = source.text[: mind.blocks[0].heading.start if mind.blocks else None].rstrip()
    lead = "\n\n" if header else ""
    return source.edited([Edit(Span(len(header), len(source.text)), lead + filled(blocks, db, session.number))])


def empty_block(db: Snapshot, number: int, language: str, reason: str = "") -> str:
    """A block with every section declared empty. `reason` goes with the first."""
    empty = db.settings.vocabulary.written("empty", language)[0]
    bodies = [f"{empty} {reason}".rstrip(), *[empty] * (len(LETTERS) - 1)]
    sections = zip(LETTERS, word_lists()["section-titles"][language], bodies, strict=True)
    heading = f"## MIND-{number} \u2014 " + "{{TS}} @ {{HEAD}}\n"
    return heading + "".join(f"\n### {letter} \u2014 {title}\n\n{body}\n" for letter, title, body in sections)


def with_items(db: Snapshot, source: Source, items: list[NamedItem]) -> Source:
    """The file with these items in block 0's D: in place of the empty marker, or before the template's own items."""
    if not items:
        return source
    mind = Mind(Document(source.text))
    if not mind.blocks or "D" not in mind.blocks[-1].sections:
        raise ValueError("its block 0 has no section D for the carried items")
    first, listed = mind.blocks[-1], "\n".join(item.as_list_item() for item in items)
    body = first.sections["D"].body
    if mind.items(first, "D", db.settings.vocabulary):
        return source.edited([Edit(Span(body.start, body.start), f"\n\n{listed}\n")])
    return source.edited([Edit(body, f"\n\n{listed}\n\n")])
