"""Finds a random-looking value that is given to the name of a secret: `API_KEY=...`, `**Password:** ...`."""

from mindlint.secrets.names import KEY, PASSWORD, VAGUE, meaning_of
from mindlint.secrets.patterns import compiled
from mindlint.secrets.placeholders import CUTS, is_placeholder
from mindlint.secrets.randomness import JUDGED_LENGTH, is_hexadecimal, looks_random
from mindlint.secrets.samples import is_sample
from mindlint.secrets.shape import Span
from mindlint.secrets.tables import cells_below
from mindlint.secrets.vocabulary import find_stems

# The patterns that follow are matched right after a stem, such as the `KEY` of `API_KEY_PROD`.
_REST_OF_NAME = r"[\w-]{0,30}+"
# Vietnamese puts the qualifier last ("key API"), and any language may add a remark in brackets.
_REMARK = r"(?: [A-Za-z]{2,10}(?=\**:)| \([^)\n]{1,24}\))?"
_CLOSING = r"""[]*`"'\\]{0,6}+(?:: str\b)?[ \t]{0,60}+"""
# After the signs: "is" in English, Vietnamese (NFC and NFD) and Chinese. Then the full-width colon and equals sign.
_SEPARATOR = r"(?P<separator>:\n +|[:=|>,]{1,2}|(?:is|l\xe0|la\u0300|\u662f|\u4e3a)?(?::|\uff1a|\uff1d|))"
_OPENING = r"""\*{0,2}[ \t]{0,60}+\*{0,2}\\?(?P<quote>(?:[`"']|\u201c){0,2})(?:Basic )?"""
_VALUE_CHARACTER = r"[!#-&(-\[\]-_a-~]"  # printable ASCII without quotes and the backslash
# Without quotes, a value ends before the next parameter, table cell or tag.
_BARE_VALUE = rf"(?:(?![&;,?]\w{{2,30}}[=:]|\||</|<br|\]\(){_VALUE_CHARACTER})++"
# In `token API_KEY=...` and `secret: password=...`, what follows is another name.
_NOT_A_NAME = r"(?![\w.-]{3,40}+=[^=\s]{8})"
# Something must stand between name and value, or every `key` inside base64 would be a name.
_APART = r"""(?<=[\s:=|>,*`"']|[^\0-~])(?![])},;])"""
_ASSIGNMENT = (
    f"(?P<rest>{_REST_OF_NAME}{_REMARK})"
    + _CLOSING
    + _SEPARATOR
    + _OPENING
    + _APART
    + _NOT_A_NAME
    + f"(?P<value>{_VALUE_CHARACTER}{{8,24}})"
)

_NO_SECRET = "|".join(
    (
        r"^\$[A-Za-z_]\w*$|^\$\(|^%\w+%|\{\{|\$\{|^<.*>|^[{\[(].*[]})]$|^[<{\[(][\w-]*$",  # a variable or a template
        r"^[A-Za-z_][\w.]*(?:[(\[][\w.,=-]*(?:[]),.(\[]|$)|->|::)",  # code
        r"://|^[.~]{1,2}/|^/[a-z]{3,}/|\.(?:json|pem|key|txt|md|ya?ml|p8|p12|com)$",  # a URL or a path
        r"^\$(?:2[aby]|argon2\w*|[156]|pbkdf2[\w-]*|scrypt)\$|^(?:sha\d*|md5)[:=-]",  # a hash
        r"^0x[0-9a-fA-F]{40}$|^\d{4}-\d\d-\d\d|^v?\d+\.\d+\.\d",  # a wallet's address, a date, a version
        r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",  # a UUID
    )
)
_SHORTEST = {PASSWORD: 8, KEY: 12, VAGUE: 16}
_TO_BORDER = 32  # from a name in the heading of a table to the end of its padded cell


def find_named_values(text: str, data: bytes) -> list[Span]:
    found: list[Span] = []
    judged = 0  # A stem inside a value is no name, and reading on from each would take quadratic time.
    for stem_start, stem_end, foreign_meaning in sorted(find_stems(text, data)):
        if stem_start < judged:
            continue
        match = compiled(_ASSIGNMENT).match(text, stem_end)
        # Nearly every match is prose or code, where the value is plain words.
        if match and not _is_plain(match["value"]):
            meaning = foreign_meaning or meaning_of(text, stem_start, match.end("rest"))
            # After only a space, a comma or a cell's border, the value may have nothing to do with the name.
            assigned = match["separator"] not in ("", ",", "|") or _is_argument(text, stem_start, stem_end)
            if meaning:
                start = match.start("value")
                end = _value_end(text, start, quoted=bool(match["quote"]))
                if _is_secret(text, start, end, meaning, assigned):
                    found.append((start, end))
                judged = end
        if "|" in text[stem_end : stem_end + _TO_BORDER]:
            found += _secrets_in_column(text, stem_start, stem_end, foreign_meaning)
    return found


def _secrets_in_column(text: str, stem_start: int, stem_end: int, foreign_meaning: str) -> list[Span]:
    border = text.index("|", stem_end)
    cells = cells_below(text, border)
    meaning = cells and (foreign_meaning or meaning_of(text, stem_start, border))
    if not meaning:
        return []
    values = [(start, _value_end(text, start, quoted=text[start - 1] == "`")) for start in cells]
    return [(start, end) for start, end in values if _is_secret(text, start, end, meaning, assigned=True)]


def _is_plain(value: str) -> bool:
    return (value.islower() or value.istitle()) and not any(map(str.isdigit, value))


def _is_argument(text: str, stem_start: int, stem_end: int) -> bool:
    """Whether the name is one that takes its value without a sign: `Bearer`, `--api-key`, `| API_KEY |`."""
    word = text[max(0, stem_start - 24) : stem_end].rpartition(" ")[2]
    return word.startswith("--") or "_" in word or word.lower().endswith("bearer")


def _value_end(text: str, start: int, quoted: bool) -> int:
    match = compiled(_VALUE_CHARACTER + "+" if quoted else _BARE_VALUE).match(text, start)
    if match is None:
        return start
    return match.end() if quoted else start + len(match[0].rstrip(".,;:)]}*"))


def _is_secret(text: str, start: int, end: int, meaning: str, assigned: bool) -> bool:
    value = text[start:end]
    if len(value) < _SHORTEST[meaning] or not looks_random(value) or text.startswith(CUTS, end):
        return False
    if (meaning == VAGUE or not assigned) and not _is_one_block(value):
        return False
    return not (compiled(_NO_SECRET).search(value[:JUDGED_LENGTH]) or is_placeholder(value) or is_sample(value))


def _is_one_block(value: str) -> bool:
    """Whether much of the value is one block, unlike a hash, `run-4f8a2b9c` or `gpt-4o-2024-08-06`."""
    blocks = compiled(r"[-_./:]").split(value)
    mixed = [block for block in blocks if not is_hexadecimal(block.removeprefix("0x"))]
    return 2 * max(map(len, mixed), default=0) >= min(len(value), 24)
