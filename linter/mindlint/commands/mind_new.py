"""`mindlint mind-new`."""

import re
from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.sessions import locked_mind
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.session_checks import check_session
from mindlint.errors import LimitError, StateError
from mindlint.rules.checks import LAST_PAUSE_CHECK
from mindlint.scope.session_layout import Session, previous_session
from mindlint.sessions.items import NamedItem, items_to_carry
from mindlint.sessions.masked_view import with_secrets_masked
from mindlint.sessions.mind import Mind
from mindlint.sessions.new_blocks import empty_block, filled
from mindlint.sessions.templates import TEMPLATE, kit_text, own_template
from mindlint.syntax.document import Document
from mindlint.text.source import Source
from mindlint.text.span import Edit, Span
from mindlint.text.words import plural, word_lists


def run(options: Namespace) -> int:
    with locked_mind(options, may_be_new=True) as held:
        db, found = held.db, held.session
        if db.tree.exists(found.mind_path):
            raise StateError(found.mind_path, "it exists already, and is never overwritten")
        previous = previous_session(db, found)
        carried = items_to_carry(with_secrets_masked(db, previous), previous) if previous else []
        template = own_template(db)
        try:
            source = _rendered(db, found, template or Source.of(kit_text(db.settings, "en", TEMPLATE)))
            source = _carrying(db, source, carried)
        except (LimitError, ValueError) as error:
            raise StateError(db.settings.session_path("template"), f"the template cannot be used: {error}") from None
        # The mind file comes last: once it is there, this command refuses to run again.
        name = db.settings.session_path("context", found.number)
        if not db.tree.exists(context := f"{found.folder}/{name}") and not re.search(r"[*?\[]", name):
            held.create(context, Source.of(f"# {name.removesuffix('.md')}\n"))
            say(f"Wrote {context}.")
        held.create(found.mind_path, source)
    say(f"Wrote {found.mind_path} with {plural(max(found.pauses, 1), 'block')}.")
    if previous:
        for item in carried:
            say(f'Carried "{item.name}" [{item.label}] from session {previous.number}.')
    return 0


def _rendered(db: Snapshot, found: Session, template: Source) -> Source:
    """The template with its own block 0 where that passes the checks, and else with blocks declared empty."""
    source = template.edited([Edit(Span(0, len(template.text)), filled(template.text, db, found.number))])
    mind = Mind(Document(source.text))
    language = mind.language
    if [block.number for block in mind.blocks] == [0] and not found.pauses:
        empty = db.settings.vocabulary.written("empty", language)[0]
        blank = (section.title.end for section in mind.blocks[0].sections.values() if not mind.content(section.body))
        own = source.edited(Edit(Span(end, end), f"\n\n{empty}") for end in blank)
        view = db.focused(Focus(found.number)).overlaid({found.mind_path: own})
        if not check_session(view, LAST_PAUSE_CHECK)[0].exit_code():
            return own
    reason = word_lists()["joined-late"][language] if found.pauses else ""
    blocks = "\n".join(empty_block(db, number, language, reason) for number in reversed(range(max(found.pauses, 1))))
    header = source.text[: mind.blocks[0].heading.start if mind.blocks else None].rstrip()
    lead = "\n\n" if header else ""
    return source.edited([Edit(Span(len(header), len(source.text)), lead + filled(blocks, db, found.number))])


def _carrying(db: Snapshot, source: Source, items: list[NamedItem]) -> Source:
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
