"""The text of a new mind block."""

import time

from mindlint.db.snapshot import Snapshot
from mindlint.sessions.mind import LETTERS
from mindlint.text.words import word_lists


def empty_block(db: Snapshot, number: int, language: str, reason: str = "") -> str:
    """Every section is declared empty. `reason` goes with the first."""
    empty = db.settings.vocabulary.written("empty", language)[0]
    bodies = [f"{empty} {reason}".rstrip(), *[empty] * (len(LETTERS) - 1)]
    sections = zip(LETTERS, word_lists()["section-titles"][language], bodies, strict=True)
    heading = f"## MIND-{number} \u2014 " + "{{TS}} @ {{HEAD}}\n"
    return heading + "".join(f"\n### {letter} \u2014 {title}\n\n{body}\n" for letter, title, body in sections)


def filled(text: str, db: Snapshot, session: str) -> str:
    if "{{HEAD}}" in text:
        text = text.replace("{{HEAD}}", (db.history.head or "")[:8] or "no-commit")
    return text.replace("{{N}}", session).replace("{{TS}}", time.strftime("%Y-%m-%dT%H:%M"))
