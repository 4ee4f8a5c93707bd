"""Telling without a parse that every code fence closes, which spares most records their only need of one."""

import re

from mindlint.text.lazy import lazy

_FENCE = lazy(r"( *)```[^`\n]*\n((?:[^\n]*\n)*?)\1``` *(?:\n|\Z)")
_MAY_OPEN_HTML = lazy(r"(?m)^[ \t>*+\-0-9.)]*<")
_MAY_OPEN_TABLE = lazy(r"\n[ \t]*[-:|][-:| \t]+\n")


def plainly_paired(text: str, body_start: int = 0) -> bool:
    """False only means that the parser must say."""
    if "~~~" in text:
        return False
    done = body_start
    while (mark := text.find("```", done)) >= 0:
        start = text.rfind("\n", 0, mark) + 1
        closer = text.find("```", mark + 3)
        fence = _FENCE.fullmatch(text, start, text.find("\n", closer) + 1 or len(text)) if closer >= 0 else None
        if not fence or ("<" in text[done:start] and _MAY_OPEN_HTML.search(text, done, start)):
            return False
        if fence[1] and re.search(rf"(?m)^(?!{fence[1]}| *$)", fence[2]):
            return False  # a line that leaves a list item ends the fence in it
        if _MAY_OPEN_TABLE.match(text, fence.start(2) - 1):
            return False
        done = fence.end()
    return True
