"""Gitignore-style globs. pathspec is slow to import, so it is asked only about paths that may match."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mindlint.text.words import nfc

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# pathspec turns each run of stars into a backtracking regex, so the time is a power of their count.
_MOST_STARS = 8


def literal_glob(path: str) -> str:
    """The glob that matches just this path."""
    escaped = re.sub(r"[\[\]*?\\!#]", r"\\\g<0>", nfc(path))
    return escaped if "/" in escaped or not escaped else f"/{escaped}"


def _literal(pattern: str) -> str:
    """Text that every matching path holds."""
    plain = re.split(r"[\[\\]", pattern.removeprefix("!"))[0]
    return max(re.split(r"[*?/]+", plain.strip()), key=len)


class Globs:
    def __init__(self, patterns: Sequence[str]) -> None:
        self.patterns = [re.sub(r"^(!?)\./", r"\1/", nfc(pattern)) for pattern in patterns]
        self._literals = [(_literal(pattern), pattern) for pattern in self.patterns]
        self._specs: dict[tuple[str, ...], GitIgnoreSpec] = {}

    def fault(self) -> str | None:
        return next(filter(None, map(_fault, self.patterns)), None)

    def verdict(self, path: str) -> bool | None:
        """True for a match, False for one that a `!` pattern takes back, None for neither.

        As in git, a pattern that cannot be used matches nothing.
        """
        path = nfc(path)
        possible = tuple([pattern for literal, pattern in self._literals if literal in path])
        if not possible:
            return None
        if possible not in self._specs:
            self._specs[possible] = _compiled([pattern for pattern in possible if not _fault(pattern)])
        return self._specs[possible].check_file(path).include

    def match(self, path: str) -> bool:
        return bool(self.verdict(path))

    def names(self, path: str) -> bool:
        """Whether a pattern spells this very path out."""
        return nfc(path) in self.patterns or f"/{nfc(path)}" in self.patterns


def _compiled(patterns: list[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns, backend="simple")


def _fault(pattern: str) -> str | None:
    if len(re.findall(r"\*+", pattern)) > _MOST_STARS:
        return f"the glob '{pattern}' has more than {_MOST_STARS} wildcards"
    try:
        if "[" in pattern or "\\" in pattern or not pattern.strip("! "):  # nothing else can be wrong
            _compiled([pattern])
    except (ValueError, re.error) as error:
        return str(error)
    return None
