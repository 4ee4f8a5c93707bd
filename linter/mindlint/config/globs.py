"""Gitignore-style globs. pathspec is imported only once there is a glob to match."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mindlint.text.words import nfc

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# pathspec turns each run of stars into a backtracking regex, so the time is a power of their count.
_MOST_STARS = 8


class Globs:
    def __init__(self, patterns: Sequence[str]) -> None:
        self.patterns = [re.sub(r"^(!?)\./", r"\1/", nfc(pattern)) for pattern in patterns]

    @cached_property
    def _spec(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec

        if costly := next((p for p in self.patterns if len(re.findall(r"\*+", p)) > _MOST_STARS), None):
            raise ValueError(f"the glob '{costly}' has more than {_MOST_STARS} wildcards")
        return GitIgnoreSpec.from_lines(self.patterns, backend="simple")

    def fault(self) -> str | None:
        try:
            self.match("")
        except (ValueError, re.error) as error:
            return str(error)
        return None

    def verdict(self, path: str) -> bool | None:
        """True for a match, False for one that a `!` pattern takes back, None for neither."""
        return self._spec.check_file(nfc(path)).include if self.patterns else None

    def match(self, path: str) -> bool:
        return bool(self.verdict(path))

    def names(self, path: str) -> bool:
        """Whether a pattern spells this very path out."""
        return nfc(path) in self.patterns or f"/{nfc(path)}" in self.patterns
