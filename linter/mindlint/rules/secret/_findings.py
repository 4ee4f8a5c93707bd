"""What the three secret rules share."""

from collections.abc import Iterator

from mindlint.config.vocabulary import language_of
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Fix
from mindlint.scope.session_layout import session_of
from mindlint.scope.session_secrets import secrets_and_copies
from mindlint.secrets.scanner import shape_of
from mindlint.sessions.reading import reading
from mindlint.text.digest import digest
from mindlint.text.span import Edit, Span


def secret_findings(file: File, db: Snapshot, kind: str) -> Iterator[Finding]:
    """A finding for each secret of this kind, and for each copy of one."""
    found = [secret for secret in secrets_and_copies(db, file) if shape_of(secret).kind == kind]
    if not found:
        return
    in_session, focus = session_of(db, file.path) is not None, db.focus
    mind = None if focus and focus.whole_files else reading(db, file)
    language = language_of(file.text)
    for secret in found:
        shape = shape_of(secret)
        # A mind file's rules may quote a sample key. `mind-check` reads only what is below them.
        in_rules = mind is not None and secret.start < mind.mind.content_start
        if (in_rules and focus) or (shape.session_only and (in_rules or not in_session)):
            continue
        span = Span(secret.start, secret.end)
        # The digits come from the place, not from the secret, so they cannot be used to guess it.
        mask = db.settings.vocabulary.mask(language, digest(f"{file.path}:{secret.start}")[:8])
        yield Finding(
            span,
            f"copy of the {shape.name} in plain text" if secret.is_copy else f"{shape.name} in plain text",
            f"revoke it first, since git and transcripts keep copies; then put {mask} in its place",
            Fix("Mask the secret", [Edit(span, mask)], safe=in_session and shape.certain),
        )
