"""An open item of a session, in a line."""

from mindlint.scope.session_layout import Session
from mindlint.sessions.items import NamedItem, Origin
from mindlint.text.words import plural


def item_summary(item: NamedItem, origin: Origin, session: Session) -> str:
    """Its name and label, the block that last spoke of it, and its age."""
    age = f"{plural(origin.age, 'block')} ago" if origin.age else "in the top block"
    elsewhere = "" if origin.session == session.number else f", in session {origin.session}"
    return f"{item.name} [{item.label or 'no label'}]: last in {item.holder.block.title}; raised {age}{elsewhere}"
