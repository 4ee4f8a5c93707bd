"""`mindlint mind-new`."""

from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.sessions import locked_mind
from mindlint.config.vocabulary import language_of
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.session_checks import check_session
from mindlint.errors import LimitError, StateError
from mindlint.rules.checks import LAST_PAUSE_CHECK
from mindlint.scope.session_layout import Session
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
        template = own_template(db)
        try:
            source = _rendered(db, found, template or Source.of(kit_text(db.settings, "en", TEMPLATE)))
        except (LimitError, ValueError) as error:
            raise StateError(db.settings.session_path("template"), f"the template cannot be used: {error}") from None
        held.write(source.data)
    say(f"Wrote {found.mind_path} with {plural(max(found.pauses, 1), 'block')}.")
    return 0


def _rendered(db: Snapshot, found: Session, template: Source) -> Source:
    """With the template's own block 0 where that passes the checks, and else with blocks declared empty."""
    source = template.edited([Edit(Span(0, len(template.text)), filled(template.text, db, found.number))])
    mind, language = Mind(Document(source.text)), language_of(source.text)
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
    blocks = "\n\n" * bool(header) + filled(blocks, db, found.number)
    return source.edited([Edit(Span(len(header), len(source.text)), blocks)])
