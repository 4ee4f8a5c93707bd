"""Finds a random-looking value that is given to the name of a secret: `API_KEY=...`, `**Password:** ...`."""

import re

from mindlint.secrets.names import KEY, PASSWORD, VAGUE, meaning_of
from mindlint.secrets.patterns import compiled
from mindlint.secrets.placeholders import ELLIPSES, is_placeholder
from mindlint.secrets.randomness import is_hexadecimal, looks_random
from mindlint.secrets.samples import is_sample
from mindlint.secrets.shape import Span
from mindlint.secrets.vocabulary import find_stems

# Matched right after a stem. The escapes are the full-width colon and equals sign, and "is" in Chinese and Vietnamese.
_ASSIGNMENT = (
    r"""([\w-]{0,30}+)"""  # the rest of the name
    r"""(?: API| \(.{1,24}?\))?[]*`"'\\]{0,6}+(?:: str)?[ \t]{0,60}+"""  # what closes it, a remark, a type
    r"""(:=|=>|[:=|\uff1a\uff1d]|(?:[\u662f\u4e3a]|is|l\xe0|la\u0300)[:\uff1a]?|(?<=")(?:,)|(?<=[ \t`]|[^\0-~]))"""
    r"""[*_]{0,2}[ \t]{0,60}+\**+\\?([`"'\u201c]{0,2}+)"""  # what opens the value
    r"""([!#-&(-\[\]-_a-~]{8,1024}+)"""  # printable ASCII without quotes and the backslash
)
_VALUE_OF_KEY = r"[\w+/.~-]+(?::[\w+/.~-]{12,})?=*"
_NO_SECRET = (
    r"^\$[A-Za-z_]\w*$|^\$[({]|^\$(?:2[aby]|argon2\w*|[156]|pbkdf2[\w-]*|scrypt)\$|^%\w+%"  # variables and password hashes
    r"|^[<{\[(]|\{\{|\$\{|://|^[.~]{1,2}/|^/[a-z]+/|^(?:sha\d*|md5)[:=-]|^0x[0-9a-fA-F]{40}$"
    r"|^[A-Za-z_][\w.]*[(\[].*[(\[)\]]$|^\d{4}-\d\d-\d\d|^v?\d+\.\d+\.\d|\.(?:json|pem|key|txt|md|ya?ml|p8|p12|com)$"
    r"|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
)
_SHORTEST = {PASSWORD: 8, KEY: 12, VAGUE: 16}


def find_named_values(text: str, data: bytes) -> list[Span]:
    found = []
    for stem_start, stem_end, foreign_meaning in find_stems(text, data):
        match = compiled(_ASSIGNMENT).match(text, stem_end)
        # Nearly every match is prose or code, where the value is plain words.
        if match is None or _is_plain(match[4]):
            continue
        meaning = foreign_meaning or meaning_of(text, stem_start, match.end(1))
        if meaning and (span := _secret_in(text, match, meaning)):
            found.append(span)
    return found


def _is_plain(value: str) -> bool:
    return (value.islower() or value.isupper() or value.istitle()) and not any(map(str.isdigit, value))


def _secret_in(text: str, match: re.Match[str], meaning: str) -> Span | None:
    separator, quoted, start = match[2], bool(match[3]), match.start(4)
    value = _trimmed(match[4], meaning, quoted, in_query=text[start - 1] == "=")
    end = start + len(value)
    # With only a space or a cell border between them, the value may have nothing to do with the name.
    announced = separator not in ("", ",") or text[match.start() - 6 : match.start()].lower() == "bearer"
    if len(value) < _SHORTEST[meaning if announced or quoted or meaning == PASSWORD else VAGUE]:
        return None
    if text.startswith(ELLIPSES, end) or text.startswith(("***", "(", "["), end):
        return None
    if is_hexadecimal(value) and (meaning == VAGUE or not announced):
        return None
    if compiled(_NO_SECRET).search(value) or not looks_random(value) or is_placeholder(value) or is_sample(value):
        return None
    return start, end


def _trimmed(value: str, meaning: str, quoted: bool, in_query: bool) -> str:
    """The value without the punctuation, markup or further settings that follow it."""
    if meaning != PASSWORD and not quoted:
        key = compiled(_VALUE_OF_KEY).match(value)
        return key[0].rstrip(".") if key else ""
    if quoted:
        return value
    if in_query:
        value = compiled(r"[&;]\w{2,}=").split(value)[0]
    return value.partition("|")[0].partition("</")[0].rstrip(".,;:)]}*")
