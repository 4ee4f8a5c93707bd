"""`mindlint mind-new`."""

import re
from argparse import Namespace

from mindlint.commands.locating import say
from mindlint.commands.locked_mind import locked_mind
from mindlint.db.snapshot import Focus, Snapshot
from mindlint.engine.session_checks import check_session
from mindlint.errors import LimitError, StateError
from mindlint.rules.checks import LAST_PAUSE_CHECK
from mindlint.scope.session_layout import Session, previous_session
from mindlint.sessions.items import items_to_carry
from mindlint.sessions.masked_view import with_secrets_masked
from mindlint.sessions.new_mind import rendered, with_empty_blocks, with_items, with_own_block
from mindlint.sessions.templates import TEMPLATE, kit_text, own_template
from mindlint.text.source import Source
from mindlint.text.words import plural


def run(options: Namespace) -> int:
    with locked_mind(options, may_be_new=True) as held:
        db, found = held.db, held.session
        if db.tree.exists(found.mind_path):
            raise StateError(found.mind_path, "it exists already, and is never overwritten")
        previous = previous_session(db, found)
        carried = items_to_carry(with_secrets_masked(db, previous), previous) if previous else []
        template = own_template(db)
        try:
            source = _first_text(db, found, template or Source.of(kit_text(db.settings, "en", TEMPLATE)))
            source = with_items(db, source, carried)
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


def _first_text(db: Snapshot, found: Session, template: Source) -> Source:
    """The template with its own block 0 where that passes the checks, and else with blocks declared empty."""
    source = rendered(db, found, template)
    if not found.pauses and (own := with_own_block(db, source)):
        view = db.focused(Focus(found.number)).overlaid({found.mind_path: own})
        if not check_session(view, LAST_PAUSE_CHECK)[0].exit_code():
            return own
    return with_empty_blocks(db, found, source)
