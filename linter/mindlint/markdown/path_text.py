"""What can be told about a path from how it is written."""

import re
from bisect import bisect_left

from mindlint.text.lazy import lazy
from mindlint.text.words import CJK

_NOT_JUDGED = lazy(
    r"^[A-Za-z][A-Za-z0-9+-]*:|^(?:~|//|\\\\|www\.)|[<>{}$*\u2026]|\.\.\.|%[A-Za-z_]{3,}%"
    r"|(?:^|/)path/to/"
)
_STAND_IN = lazy(
    r"(?:^|/)(?:(?i:file_?name|file(?=\.)|name|foo|bar|baz|x+|something|(?:your|my|some|specific)[-_][^/]*|[a-z]+[-_]name(?=/|$))|(?:[Mm]y|[Yy]our)[A-Z]\w*)(?:[./]|$)"
    r"|YYYY|NNN|XX|-[XN][-.]|xxx|xyz|[-_]\[\w+\]|\[\w+-[\w-]+\]|(?:^|/)N[._]|_specific[-_]"
)
_EXTENSION = lazy(r"\.[A-Za-z][A-Za-z0-9]{0,11}$")
_CHINESE_LEAD = lazy(rf"[^/]*[{CJK}](?=[A-Za-z_]|\.\w+/)")
_PROSE_BACKWARDS = lazy(r"[\w./\\@+%~$\u0300-\u036f-]*")
_CODE_BACKWARDS = lazy(r"[\w./\\@+%~$()\[\]\u0300-\u036f-]*")
_LONGEST_PATH = 300
LINE_NUMBER = lazy(r"(?::|#L)[0-9]")
_SUFFIX = lazy(r"\s*::.*|#.*|(?<=..):(?!//).*", re.DOTALL)


def is_elsewhere(text: str) -> bool:
    """A URL, a home path or anything with a placeholder: nothing in the project can be held against it."""
    return _NOT_JUDGED.search(text) is not None


def is_stand_in(text: str) -> bool:
    """Whether a part of the path is a name that people make up for an example, such as `foo.ts` or `my-skill/`."""
    return _STAND_IN.search(text) is not None


def has_extension(text: str) -> bool:
    """Also true of a dotfile."""
    return _EXTENSION.search(text) is not None


def starting_with(sorted_paths: list[str], opening: str) -> list[str]:
    return sorted_paths[bisect_left(sorted_paths, opening) : bisect_left(sorted_paths, opening + "\U0010ffff")]


def without_suffix(text: str) -> str:
    """Cuts `:12`, `:symbol`, `#part` and `:: part` off."""
    return _SUFFIX.sub("", text)


def without_chinese_lead(word: str) -> str:
    """Chinese puts no space before a path. A name may be Chinese too, but then it doesn't run into a Latin one."""
    lead = _CHINESE_LEAD.match(word)
    return word[lead.end() :] if lead else word


def path_before(text: str, end: int, *, in_code: bool) -> str:
    """The path that ends here. Only in a code span can it hold brackets, as the routes of some frameworks do."""
    backwards = (_CODE_BACKWARDS if in_code else _PROSE_BACKWARDS).match(text[max(end - _LONGEST_PATH, 0) : end][::-1])
    word = backwards.group()[::-1] if backwards else ""
    if in_code:
        return word if "/[" in word or "/(" in word else re.split(r"[(\[]", word)[-1]
    return word if word.isascii() else without_chinese_lead(word)
