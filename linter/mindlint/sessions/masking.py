"""Telling whether one text is another with some stretches replaced, as masking a secret does."""

from mindlint.config.vocabulary import Vocabulary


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


def is_same_but_masked(old: str, new: str, vocabulary: Vocabulary) -> bool:
    """Whether the texts differ only by masks. One may stand for any text: a person knows more secrets than a scan."""
    return old == new or ("[" in new and fits(vocabulary.split_at_masks(new), old))
