"""A rule's explanation as a file, for a diagnostic's code to link to. A team's own rules get one too."""

import os
import re
from functools import lru_cache

from mindlint.db.redaction import without_secrets
from mindlint.db.store import cache_folder
from mindlint.output.rule_page import rule_page
from mindlint.rules.base import Rule
from mindlint.system.writing import replace_file
from mindlint.text.digest import digest


def page_of(rule: Rule) -> str | None:
    """The page's absolute path, in the user's cache folder. None if that cannot be written."""
    return _written(rule.name, without_secrets(rule_page(rule)))


@lru_cache(256)
def _written(name: str, page: str) -> str | None:
    folder = os.path.join(cache_folder(), "rules", digest(page)[:8])  # two projects may each have a rule of one name
    place = os.path.abspath(os.path.join(folder, re.sub(r"\W", "-", name) + ".md"))
    try:
        os.makedirs(os.path.dirname(place), mode=0o700, exist_ok=True)
        replace_file(place, f"{page}\n".encode(), durable=False)
    except OSError:
        return None
    return place
