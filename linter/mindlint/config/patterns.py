"""A pattern from the config. The repository is untrusted, so compiling and matching are both bounded."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from mindlint import limits
from mindlint.errors import LimitError
from mindlint.text.lazy import lazy
from mindlint.text.words import nfc

if TYPE_CHECKING:
    import regex

_PIECE = lazy(r"\\.|\[(?:\\.|[^\]\\])*+\]|\{\s*(\d+)[\d,\s]*\}|.", re.DOTALL)
_CHARACTERS_A_SECOND = 1_000_000


def literal_pattern(text: str, *, bounded: bool = True) -> str:
    """A readable pattern for a text, however its words are spaced. If `bounded`, it is no part of a longer word."""
    pattern = re.sub(r"\s+", r"\\s+", re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text))
    if not bounded:
        return pattern
    return (r"\b" if re.match(r"\w", text) else r"\B") + pattern + (r"\b" if re.match(r"\w", text[-1]) else "")


def _unrolled_size(pattern: str) -> int:
    """`regex` unrolls counted repeats while it compiles, and no timeout covers that."""
    groups, last = [0], 0
    for piece in _PIECE.finditer(pattern):
        if piece[0] == "(":
            groups.append(0)
        elif piece[1]:
            unrolled = last * max(int(piece[1][:12]), 1)
            groups[-1], last = groups[-1] + unrolled - last, unrolled
        elif not piece[0].isspace():
            last = groups.pop() if piece[0] == ")" and len(groups) > 1 else 1
            groups[-1] += last
    return sum(groups)


class Pattern:
    """Runs on NFC text, with `^` and `$` at each line."""

    def __init__(self, text: str, template: str = "{}") -> None:
        """`template` wraps the user's pattern in one of mindlint's."""
        self.text = text
        self._full_text = nfc(template.replace("{}", text))
        self._ran_away = False

    @cached_property
    def _compiled(self) -> "regex.Pattern[str]":
        import regex

        if _unrolled_size(self._full_text) > limits.PATTERN_SIZE:
            raise LimitError(f"the pattern '{self.text}' repeats too much to be compiled")
        return regex.compile(self._full_text, regex.MULTILINE)

    def fault(self, group: str | None = None) -> str | None:
        """Why the pattern cannot be used. With `group`, it must have a group of that name."""
        import regex

        try:
            groups = self._compiled.groupindex
        except LimitError:
            return None  # reported on each file that the pattern should have checked
        except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
            return f"does not compile: {error}"
        return f"has no group `(?P<{group}>...)`" if group and group not in groups else None

    def find_all(self, text: str) -> "list[regex.Match[str]]":
        """Every match, or a `LimitError`. A pattern that ran away once is not given the time again."""
        seconds = limits.PATTERN_SECONDS + len(text) / _CHARACTERS_A_SECOND
        try:
            if not self._ran_away:
                return list(self._compiled.finditer(text, timeout=seconds))
        except (TimeoutError, MemoryError):
            self._ran_away = True
        raise LimitError(f"the pattern '{self.text}' takes too long to match")
