"""Globs as harnesses read them: from a folder and never floating, with `**` and braces."""

from collections.abc import Callable

from mindlint.config.globs import Globs
from mindlint.text.lazy import lazy

_INNERMOST_BRACES = lazy(r"\{([^{}]*)\}")
_MOST_EXPANSIONS = 1000  # as in Claude Code, past which the braces match nothing


def glob_matcher(pattern: str) -> Callable[[str], bool]:
    """A test of a path that starts at the same folder as the glob."""
    return Globs(["/" + glob.removeprefix("./").lstrip("/") for glob in expanded(pattern)]).match


def expanded(pattern: str) -> list[str]:
    """A glob for each choice in the braces, the last first."""
    done: list[str] = []
    pending = [pattern]
    for _ in range(_MOST_EXPANSIONS * 2):
        if not pending:
            return done
        glob = pending.pop()
        if braces := _INNERMOST_BRACES.search(glob):
            choices = braces[1].split(",")[:_MOST_EXPANSIONS]
            pending += [glob[: braces.start()] + choice + glob[braces.end() :] for choice in choices]
        else:
            done.append(glob)
    return [pattern]
