"""Recognises values that a person typed to stand for a secret.

Each test has to be one that a generated key all but never meets, since a hidden key is worse than a false alarm.
"""

from mindlint.secrets.patterns import compiled
from mindlint.secrets.randomness import JUDGED_LENGTH, is_hexadecimal

CUTS = ("...", "\N{HORIZONTAL ELLIPSIS}", "****")  # what follows the start of a key whose rest was left out

_FILLERS = ("xxxxx", "XXXXX", "***", "...")
_SEQUENCES = ("00000000", "12345678", "abcdefg", "ABCDEFG", "1qaz2wsx", "1q2w3e4r", "Tr0ub4dor")
_WORDS = ("example", "sample", "placeholder", "redacted", "changeme", "replace", "notreal", "yourapi")
_SPELLINGS = _FILLERS + tuple(spelling for word in _WORDS for spelling in (word, word.upper(), word.title()))
# These are short enough to turn up in a key by chance, so they count only between separators.
_SHORT_WORDS = frozenset({"your", "here", "fake", "dummy", "mock", "xxxx", "asdf"})
_LEET = str.maketrans("@4$503", "aassoe")


def is_placeholder(value: str) -> bool:
    """Whether a value that should be a generated one was typed by hand."""
    value = value[:JUDGED_LENGTH]
    if calls_itself_a_placeholder(value) or any(sequence in value for sequence in _SEQUENCES):
        return True
    plain = value.lower().translate(_LEET)
    if len(value) < 16 and ("secret" in plain or "pass" in plain):
        return True
    parts = _parts(value)
    longest = max(parts, key=len)
    return _is_patterned("".join(parts)) or (len(longest) >= 12 and _is_patterned(longest))


def calls_itself_a_placeholder(value: str) -> bool:
    """Whether it has a word or a filler that says so. This is the only test for a password that a person chose."""
    if any(spelling in value for spelling in _SPELLINGS) or "password" in value.lower().translate(_LEET):
        return True
    parts = _parts(value)
    return not parts or not _SHORT_WORDS.isdisjoint(parts)


def _parts(value: str) -> list[str]:
    return compiled("[a-z0-9]+").findall(value.lower())


def _is_patterned(value: str) -> bool:
    """Whether most characters follow from those before: `abc123def456`, `a1b2c3d4`, `deadbeefdeadbeef`."""
    is_hex = is_hexadecimal(value)
    codes = [int(digit, 16) for digit in value] if is_hex else list(value.encode())
    predictable = sum(
        codes[at] - codes[at - 1] in (0, 1)
        or (at >= 2 and codes[at] - codes[at - 2] == 1 and (is_hex or value[at].isdigit() != value[at - 1].isdigit()))
        or (at >= 3 and value[at - 2 : at + 1] in value[:at])
        for at in range(1, len(codes))
    )
    return predictable >= 0.62 * len(codes)
