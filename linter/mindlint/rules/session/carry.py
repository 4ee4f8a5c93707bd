"""An open point of the previous session that this one has dropped.

An item that was nearly settled or waiting in the previous session's top block must turn up in some block of
this one, if only to say how it ended. Items match loosely: by their bold name, or else by their words.
"""

import re
from collections.abc import Iterator

from mindlint.config.places import SESSIONS
from mindlint.db.file import File
from mindlint.db.snapshot import Snapshot
from mindlint.rules.base import Finding, Related, Skip, rule
from mindlint.rules.examples import MIND, block
from mindlint.rules.minds import on_mind
from mindlint.scope.session_layout import previous_session
from mindlint.sessions.mind import mind_of
from mindlint.sessions.reading import Reading
from mindlint.text.words import CJK, Words, bare, either, nfc, word_lists

_SHARE_OF_A_NAME, _SHARE_OF_A_SENTENCE, _LONGEST_NAME = 0.7, 0.5, 5
_BEFORE = {f"{SESSIONS}/session-0/_mind-s-0.md": block(d="- **Cache size** [waiting-on-owner] 32 or 64?")}


@rule(
    level="warning",
    bad={**_BEFORE, MIND: block()},
    good={**_BEFORE, MIND: block(d="- **Cache size** [nearly-settled] 64")},
)
@on_mind(drafts=False, sessions="open")
def check(file: File, db: Snapshot, found: Reading) -> Iterator[Finding | Skip]:
    previous = previous_session(db, found.session)
    earlier_file = previous and db.readable(previous.mind_path)
    if not previous or not earlier_file or not (earlier := mind_of(earlier_file)).blocks:
        yield Skip(
            f"session {previous.number} has no block to carry from" if previous else "there is no earlier session"
        )
        return
    vocabulary, mind = db.settings.vocabulary, found.mind
    to_carry, any_label = Words(vocabulary.accepted("carry_labels")), either(vocabulary.accepted("labels"))
    texts = [item.own_text(earlier.document) for item in earlier.items(earlier.blocks[0], "D", vocabulary)]
    if not any(map(to_carry.first, texts)):
        return
    passages = [_tokens(part.text) for part in mind.document.prose if part.start >= mind.content_start]
    for item, text in zip(earlier.items(earlier.blocks[0], "D", vocabulary), texts, strict=True):
        name = _name(re.sub(rf"(?i)[\[({{`]*{any_label}[\])}}`]*", "", nfc(text)))
        words = _tokens(name)
        share = _SHARE_OF_A_NAME if len(words) <= _LONGEST_NAME else _SHARE_OF_A_SENTENCE
        if (label := to_carry.first(text)) and not any(len(words & p) >= share * len(words) for p in passages):
            top = mind.blocks[0] if mind.blocks else None
            yield Finding(
                top.place_of("D") if top else file.source.line_span(1),
                f'"{name}" was {label} in session {previous.number}, and is in no block of this one',
                "carry it into section D, or say how it was settled",
                related=(Related(earlier_file, item.head(earlier.document), "left open here"),),
                key=name,
            )


def _name(text: str) -> str:
    text = " ".join(text.replace("****", "").split())
    lead = re.match(r"\W*?\*\*(.+?)\*\*", text)
    return (lead[1] if lead else text).strip(" :-")


def _tokens(text: str) -> set[str]:
    """Chinese has no spaces, so there each character stands for a word."""
    words = set(re.findall(f"[{CJK}]|[^ {CJK}]+", bare(text))) - set(word_lists()["filler"])
    return {word.removesuffix("s") for word in words}
