"""Whether a document gives the day of which it speaks."""

import re
from functools import cache

from mindlint.db.file import File
from mindlint.syntax.document import front_matter_span
from mindlint.text.words import COLONS, either, nfc, word_lists

_OPENING_CHARS = 600


def dates_itself(file: File) -> bool:
    """As with `**Date:** 2026-05-25` under its title. Front matter doesn't count: a site may date every page."""
    place = front_matter_span(file.text)
    start = place[0][1] if place else 0
    opening = nfc(file.text[start : start + _OPENING_CHARS]).partition("```")[0]
    return _date_line().search(opening) is not None


@cache
def _date_line() -> re.Pattern[str]:
    label = either(word_lists()["own-date"])
    return re.compile(rf"(?m)^[-> *]*+{label}\** ?[{COLONS}][* ]*+20[0-9]{{2}}[-/.][01][0-9][-/.][0-3][0-9]")
