"""Finds a value that is given to the name of a secret: `API_KEY=...`, "the password for staging is ..."."""

from mindlint.secrets.names import ACCOUNT, PASSWORD, SEED, meaning_of
from mindlint.secrets.patterns import DIGITS, LOWER, compiled, translation
from mindlint.secrets.shape import Found
from mindlint.secrets.shapes import LIKELY_VALUE, NAMED_VALUE
from mindlint.secrets.vocabulary import Stem, find_stems

_TO_BORDER = 32  # from a name in the heading of a table to the end of its padded cell
_LONG_VALUE = 100
_BEFORE, _AFTER = 50, 110  # how far from its name a value shows itself
_TO_KINDS = translation(
    LOWER + LOWER.upper() + DIGITS + "@#%&!=_-+", "a" * 26 + "A" * 26 + "0" * 11 + "!!!!=...", b" " * 256
)
# In a text translated so: six characters with a digit or `@` next to a letter, or with nothing but digits.
_DIGIT_IN_A_VALUE = (
    r"0(?:(?<=[aA][!.]0)|(?<=[aA]0)|(?=[aA])|(?=00000))(?:(?<=\S{6})|(?<=\S{4})\S\S|(?<=\S\S)\S{4}|\S{5})"
)


def find_named_values(text: str, data: bytes) -> list[Found]:
    found: list[Found] = []
    judged = 0  # A stem inside a long value is no name, and reading on from each would take quadratic time.
    for stem in find_stems(text, data):
        start, end, meaning = stem
        if start < judged:
            continue
        after = text[end : end + _TO_BORDER]
        if meaning == SEED or ("[" in after and text.count(",", end, end + _AFTER) > 12):
            from mindlint.secrets.wallets import find_wallet_secret

            found += find_wallet_secret(text, end, is_seed=meaning == SEED)
        elif _may_have_a_value(data, start, end):
            secrets, judged = _value_of(text, stem)
            found += secrets
        if "|" in after and meaning not in (ACCOUNT, SEED):
            found += _secrets_in_column(text, stem)
    return found


def _may_have_a_value(data: bytes, start: int, end: int) -> bool:
    """Whether anything near the stem is unlike a word. Most names stand in prose, and this spares the patterns."""
    kinds = data[max(0, start - _BEFORE) : end + _AFTER].translate(_TO_KINDS).decode()
    after = kinds[min(start, _BEFORE) + end - start :]
    if "AaA" in after or "aAAa" in after or "aAAA" in after or "a!A" in after or "=a" in after[:8] or "=A" in after[:8]:
        return True
    return "0" in kinds and compiled(_DIGIT_IN_A_VALUE).search(kinds) is not None


def _value_of(text: str, stem: Stem) -> tuple[list[Found], int]:
    """The secret that the stem names, if any, and the offset up to which no other name need be looked at."""
    from mindlint.secrets.ties import ties_of
    from mindlint.secrets.values import judge

    start, end, meaning = stem
    judged = 0
    for tie in ties_of(text, start, end, is_account=meaning == ACCOUNT):
        if tie.end - tie.start > _LONG_VALUE:
            judged = tie.end
        named = PASSWORD if meaning == ACCOUNT else meaning or meaning_of(text, start, tie.name_end)
        if named and (secret := judge(text, tie.start, tie.end, named, tie.strength)):
            is_in_doubt = secret.shape is NAMED_VALUE and not tie.is_sure
            return [secret._replace(shape=LIKELY_VALUE) if is_in_doubt else secret], judged
    return [], judged


def _secrets_in_column(text: str, stem: Stem) -> list[Found]:
    from mindlint.secrets.tables import cells_below
    from mindlint.secrets.values import ASSIGNED, judge, value_end

    start, end, meaning = stem
    border = text.index("|", end)
    cells = cells_below(text, border)
    if not (named := cells and (meaning or meaning_of(text, start, border))):
        return []
    return [secret for cell in cells if (secret := judge(text, cell, value_end(text, cell), named, ASSIGNED))]
