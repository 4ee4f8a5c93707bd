"""Tells a generated value from a name.

Entropy can't: `getUserAccessToken` has as much as a random string of its length. So a value is split as an
identifier would be, and judged by how much of it can be read as words.
"""

from functools import cache
from itertools import pairwise

from mindlint.secrets.patterns import compiled

# The letters that commonly follow each letter. These 290 pairs are 97% of those in technical English.
_FOLLOWERS = (
    "a:abcdefgiklmnprstuvwy b:abcdeilorsu c:acdehiklorstuy d:abcdefgilorsuy e:abcdefghilmnopqrstuvwxy f:aefilortuy "
    "g:aeghilnorsu h:aeiortuy i:abcdefglmnoprstvxz j:eu k:eis l:adeilostuvy m:abeimopsu n:acdefgiklnostuvy "
    "o:abcdfgiklmnoprstuvw p:aehiloprstuy q:u r:acdefgiklmnoprstuvy s:acehiklmopstuwy t:acehiloprstuy "
    "u:abcdegilmnprst v:aeio w:aehinors x:ceipt y:eimnopst z:ae"
)
_PIECE = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_VOWELS = frozenset("aeiouy")
JUDGED_LENGTH = 256  # The start of a longer value says enough about it.


def looks_random(value: str) -> bool:
    """For a value that only its name vouches for. Takes more evidence than `not reads_as_words(value)`."""
    pieces = _pieces(value)
    letters = [piece for piece in pieces if not piece.isdigit()]
    if is_hexadecimal(value):
        return len(value) >= 16 and bool(letters)
    # A name has a separator every few letters, and seldom changes its kind of character between two of them.
    judged = value[:JUDGED_LENGTH]
    changes = len(pieces) - len(compiled("[A-Za-z0-9]+").findall(judged))
    if changes < (3 if value.isalnum() and len(value) < 16 else 2) or changes <= sum(map(judged.count, "-_./")):
        return False
    if value.isalpha() and (changes < max(3, len(judged) // 7) or _is_camel_case(pieces)):
        return False
    # Nor does a name have digits strewn all through it, even if the letters between them happen to be pronounceable.
    if len(pieces) - len(letters) >= 4 and value.isalnum():
        return True
    return sum(len(piece) for piece in letters if _is_word(piece)) < 0.65 * sum(map(len, letters))


def reads_as_words(value: str) -> bool:
    """For the body of a provider's key, which is trusted unless it is nearly all words."""
    pieces = _pieces(value)
    if is_hexadecimal(value.replace("-", "")):
        return False
    words = [piece for piece in pieces if _is_word(piece)]
    in_words = sum(map(len, words))
    # One block of capitals may be pronounceable by chance; several words are not.
    return len(words) >= 3 and in_words >= 0.75 * sum(map(len, pieces)) and len(pieces) < 2 * len(words)


def is_hexadecimal(value: str) -> bool:
    return not value.strip("0123456789abcdefABCDEF")


def _pieces(value: str) -> list[str]:
    return compiled(_PIECE).findall(value[:JUDGED_LENGTH])


def _is_camel_case(pieces: list[str]) -> bool:
    return all(piece[1:].islower() for piece in pieces) and sum(map(len, pieces)) >= 3.3 * len(pieces)


def _is_word(piece: str) -> bool:
    word = piece.lower()
    if len(word) < 3 or _VOWELS.isdisjoint(word):
        return False
    common = _common_pairs()
    odd_pairs = sum(pair not in common for pair in pairwise(word))
    return odd_pairs <= len(word) // 6


@cache
def _common_pairs() -> frozenset[tuple[str, str]]:
    return frozenset((row[0], follower) for row in _FOLLOWERS.split() for follower in row[2:])
