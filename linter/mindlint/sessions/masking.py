"""Telling whether one text is another with some stretches replaced, as masking a secret does."""

from mindlint.config.vocabulary import Vocabulary
from mindlint.db.file import File
from mindlint.db.query import query
from mindlint.db.secrets import secrets
from mindlint.text.lazy import lazy
from mindlint.text.words import CJK

_WORD = lazy(rf"[{CJK}]|[^\s{CJK}]+")
_WORDS_UNDER_A_MASK = 3  # a value and its name, as in `Authorization: Bearer ...`


def fits(pieces: list[str], text: str) -> bool:
    """Whether the text is these pieces in order, with anything between each two."""
    if len(pieces) == 1:
        return text == pieces[0]
    if not text.startswith(pieces[0]):
        return False
    position = len(pieces[0])
    for piece in pieces[1:-1]:
        if (found := text.find(piece, position)) < 0:
            return False
        position = found + len(piece)
    return text.endswith(pieces[-1], position)


def is_same_but_masked(old: str, new: str, vocabulary: Vocabulary, source: File) -> bool:
    """Whether the texts differ only by masks. `source` is the file that the old one is from.

    A mask may stand for a secret, or for any few words, since a person knows more secrets than a scan does. It may not
    stand for a sentence.
    """
    if old == new or "[" not in new:
        return old == new
    pieces = vocabulary.split_at_masks(new)
    if not fits(pieces, old):
        return False
    hidden = len(_WORD.findall(old)) - len(_WORD.findall("*".join(pieces))) + len(pieces) - 1
    return hidden <= _WORDS_UNDER_A_MASK * (len(pieces) - 1) + _breaks_in_secrets(source)


@query
def _breaks_in_secrets(file: File) -> int:
    """How many more words than one the file's secrets have: a seed phrase or a private key has many."""
    return sum(len(_WORD.findall(file.text, secret.start, secret.end)) - 1 for secret in secrets(file))
