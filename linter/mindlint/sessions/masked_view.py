"""A session without its secrets, from which items can be printed or carried on."""

from mindlint.db.snapshot import Focus, Snapshot
from mindlint.scope.session_layout import Session
from mindlint.scope.session_secrets import secrets_and_copies
from mindlint.sessions.mind import mind_of
from mindlint.text.source import Source
from mindlint.text.span import Edit, Span, splice


def with_secrets_masked(db: Snapshot, session: Session) -> Snapshot:
    """A view with a mask for each secret in a block. Hiding it later could miss one that an item's name cuts short."""
    view, masked = db.focused(Focus(session.number, whole_files=True)), {}
    for file in filter(None, map(view.readable, (session.mind_path, session.compacted_path))):
        if secrets := secrets_and_copies(view, file):
            mask = db.settings.vocabulary.mask(mind_of(file).language, "0" * 8)
            edits = (Edit(Span(secret.start, secret.end), mask) for secret in secrets)
            masked[file.path] = Source.of(splice(file.text, edits))
    return db.overlaid(masked) if masked else db
