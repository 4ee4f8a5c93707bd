"""Finds what opens a wallet and has no prefix to know it by: a seed phrase, or a key pair as a list of bytes."""

from mindlint.secrets.patterns import compiled, word_set
from mindlint.secrets.samples import is_sample
from mindlint.secrets.shape import Found
from mindlint.secrets.shapes import SEED_PHRASE, WALLET_KEY

_WORD = r"[a-z]{3,8}\b"
# The words may be numbered, and broken over lines.
_BETWEEN = r",?[ \n][ ]{0,8}+(?:\d\d?[.)] )?"
_OPENING = r"""[^\n]{0,50}?(?:[:="'`\n]|[^\0-~]| is| was)[\s*`"']{0,12}+(?:text\n)?(?:1[.)] )?"""
_SEED_PHRASE = rf"{_OPENING}(?P<words>{_WORD}(?:{_BETWEEN}{_WORD}){{11,24}})"
_WORD_COUNTS = (12, 15, 18, 21, 24)
# Common in sentences, and not among the 2,048 words that seed phrases are made of.
_PROSE_WORDS = word_set(
    "the and for with are not from was has but your its should which been were their would could does these those "
    "them than each"
)
_KEYPAIR = r"[^\n\[]{0,30}(?P<bytes>\[(?:\s{0,8}\d{1,3},){63}\s{0,8}\d{1,3}\s{0,8}\])"


def find_wallet_secret(text: str, name_end: int, *, is_seed: bool) -> list[Found]:
    """The seed phrase or the key pair after a name."""
    return _seed_phrase_after(text, name_end) if is_seed else _keypair_after(text, name_end)


def _seed_phrase_after(text: str, name_end: int) -> list[Found]:
    match = compiled(_SEED_PHRASE).match(text, name_end)
    if match is None:
        return []
    words = list(compiled(_WORD).finditer(text, *match.span("words")))
    if len(words) not in _WORD_COUNTS:  # the next line may start with a word of its own
        words = [word for word in words if "\n" not in text[match.start("words") : word.start()]]
    distinct = {word[0] for word in words}
    # A manual's phrase repeats one word.
    if len(words) not in _WORD_COUNTS or len(distinct) < len(words) - 2 or not _PROSE_WORDS.isdisjoint(distinct):
        return []
    return [] if is_sample(match["words"]) else [Found(words[0].start(), words[-1].end(), SEED_PHRASE)]


def _keypair_after(text: str, name_end: int) -> list[Found]:
    match = compiled(_KEYPAIR).match(text, name_end)
    is_random = match and len(set(match["bytes"].split(","))) > 40 and "1,2,3" not in match["bytes"].replace(" ", "")
    return [Found(*match.span("bytes"), WALLET_KEY)] if match and is_random else []
